"""Times the whole `annotate` job beside its peers, on the same text and the same cores.

    python scripts/benchmark.py
    python scripts/benchmark.py --workloads novel --peers hf --precisions auto fp32

The workloads are a novel, that novel cut into 100-word documents (and repeated if there are too
few), and one sentence, which shows start-up and has no peers. The peers are the first release, Hugging Face's base
LongformerModel, encoding only, and CoreNLP's neural coreference. Every system's speed counts the
words that longcoref counts, punctuation marks among them, and leaves start-up out. It needs an
idle machine; `taskset` chooses the cores.
"""

import argparse
import itertools
import json
import re
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import corenlp
from measuring import (
    LAUNCHER,
    SCRIPTS,
    Finished,
    Job,
    annotate,
    build,
    cores,
    corpus,
    first_release,
    litbank,
    machine,
    note,
    positive,
    read_book,
    run,
    table,
)

SHORT_WORDS = 100
WORKLOADS = ["novel", "short", "sentence"]
PEERS = {
    "release": "The first release",
    "hf": "Hugging Face's encoder, fp32",
    "hf-bf16": "Hugging Face's encoder, bf16",
    "corenlp": "CoreNLP, neural",
}
STAGES = ["splitting", "encoding", "finding", "linking", "writing"]


@dataclass(frozen=True)
class Timing:
    system: str
    seconds: float
    process: Finished


def texts_of(workload: str, options: argparse.Namespace) -> list[str]:
    if workload == "sentence":
        return ["Ada said that she was ready."]
    book = options.novel or corpus("books/11_alices_adventures_in_wonderland.txt")
    words = re.findall(r"\S+\s*", read_book(book))[: options.words]
    if workload == "novel":
        return ["".join(words)]
    endless = itertools.cycle(words)
    return [
        "".join(itertools.islice(endless, SHORT_WORDS))
        for _ in range(options.documents)
    ]


def variants(options: argparse.Namespace) -> Iterator[list[str]]:
    for model, precision in itertools.product(options.models, options.precisions):
        yield ["--model", model, "--precision", precision, "--device", "cpu"]


def precision_of(job: Job) -> str:
    return str(job.manifest["settings"]["precision"])


def name_of(job: Job) -> str:
    chosen = job.manifest["settings"]["requested_precision"] == "auto"
    precision = precision_of(job) + (" (auto)" if chosen else "")
    return f"longcoref {job.manifest['model']['name']}, {precision}"


def time_peer(peer: str, texts: list[str], file: Path, limit: int) -> Timing:
    if peer == "corenlp":
        lines = [text.splitlines() for text in texts]
        process = corenlp.resolve(lines, "text", file.parent, limit)
    else:
        script = SCRIPTS / "peers/hugging_face.py"
        precision = "bf16" if peer == "hf-bf16" else "fp32"
        process = run(
            sys.executable, script, file, precision, str(cores()), limit=limit
        )
    return Timing(PEERS[peer], process.json_lines()[0]["seconds"], process)


def time_release(job: Job, file: Path) -> Timing:
    """Its `literary` or its `fast` stands against today's model of that size."""
    model = "fast" if job.manifest["model"]["name"].endswith("fast") else "literary"
    flags = ["--model", model, "--precision", precision_of(job), "--device", "cpu"]
    then = annotate(file, file.with_name("release"), flags, first_release())
    ratio = then.seconds / job.seconds
    print(
        f"{name_of(job)} is {ratio:.2f} times as fast as the first release's {model}.\n"
    )
    return Timing(f"{PEERS['release']}, {model}", then.seconds, then.process)


def speed_table(timings: list[Timing], words: int) -> str:
    headings = ["System", "Words a second", "Seconds", "Start-up, s", "Peak MB"]
    rows = [
        [
            timing.system,
            f"{words / timing.seconds:,.0f}",
            f"{timing.seconds:.1f}",
            f"{timing.process.seconds - timing.seconds:.1f}",
            f"{timing.process.megabytes:,.0f}",
        ]
        for timing in timings
    ]
    for base in (timing for timing in timings if timing.system == PEERS["hf"]):
        headings.append("Times Hugging Face")
        for row, timing in zip(rows, timings, strict=True):
            row.append(f"{base.seconds / timing.seconds:.2f}")
    return table(headings, rows)


def stage_table(jobs: list[Job], peaks: dict[str, float]) -> str:
    """Tasks run side by side, so each stage has its share of the tasks' part of the wall clock."""
    rows = []
    for job in jobs:
        times = job.manifest["times"]
        threads = max(each["threads"] for each in job.manifest["work"]["executors"])
        at_once = min(job.manifest["work"]["units"], max(1, cores() // threads))
        seconds = [times["task_stages"][stage] / at_once for stage in STAGES]
        encoding = max(seconds[STAGES.index("encoding")], 1e-3)
        gigaflops = 2 * times["encoder_multiply_accumulates"] / encoding / 1e9
        peak = peaks[precision_of(job)]
        shares = [*seconds, job.seconds - sum(seconds)]
        rows.append(
            [
                name_of(job),
                *(f"{share:.1f} s, {share / job.seconds:.0%}" for share in shares),
                f"{gigaflops:.0f} of {peak:.0f}, {gigaflops / peak:.0%}",
                f"{job.words / times['network_calls']:,.0f}",
            ]
        )
    stages = [stage.capitalize() for stage in STAGES]
    return table(
        ["Job", *stages, "Other", "Encoder GFLOP/s, of peak", "Words a call"], rows
    )


def measure(
    workload: str, options: argparse.Namespace, peaks: dict[str, float], scratch: Path
) -> None:
    texts = texts_of(workload, options)
    file = scratch / f"{workload}.jsonl"
    rows = (json.dumps({"id": str(n), "text": t}) + "\n" for n, t in enumerate(texts))
    file.write_text("".join(rows), "utf-8")
    jobs = [annotate(file, scratch / "out", flags) for flags in variants(options)]
    words = jobs[0].words
    print(
        f"\n## {workload.capitalize()}: {words:,} words in {len(texts):,} documents\n"
    )
    if workload == "sentence":
        totals = ([name_of(job), f"{job.process.seconds:.1f}"] for job in jobs)
        print(table(["Job", "Seconds in all"], totals), flush=True)
        return

    if unmeasured := {precision_of(job) for job in jobs} - set(peaks):
        script = SCRIPTS / "peers/matrix_peak.py"
        done = run(sys.executable, script, str(cores()), *unmeasured)
        peaks.update(done.json_lines()[0])
    print(stage_table(jobs, peaks) + "\n", flush=True)
    timings = [Timing(name_of(job), job.seconds, job.process) for job in jobs]
    for peer in options.peers:
        note(f"Timing {PEERS[peer]}.")
        try:
            if peer == "release":
                timings += [time_release(job, file) for job in jobs]
            else:
                timings.append(time_peer(peer, texts, file, options.peer_seconds))
        except TimeoutError:
            print(f"{PEERS[peer]} was stopped after {options.peer_seconds} s.\n")
    print(speed_table(timings, words), flush=True)


def score(options: argparse.Namespace, scratch: Path) -> None:
    """CoreNLP gives no singletons, and marks types of entity that LitBank does not."""
    files = litbank("test")[: options.scored]
    strict, lenient = ["--no-singletons"], ["--no-singletons", "--key-mentions"]
    rows = []
    for flags in variants(options):
        lines = (
            run(LAUNCHER, "evaluate", *files, "--json", *flags, *each).json_lines()[0]
            for each in (strict, lenient)
        )
        name = f"longcoref {Path(flags[1]).name}, {flags[3]}"
        rows.append([name, *(f"{line['conll']:.1f}" for line in lines)])
    peer = corenlp.scores(files, [strict, lenient], scratch)
    rows.append([PEERS["corenlp"], *(f"{line['conll']:.1f}" for line in peer)])
    print(f"\n## CoNLL F1 on {len(files)} documents of LitBank fold 0 test\n")
    print(table(["System", "No singletons", "And only the key's mentions"], rows))


def parse() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    add("--workloads", nargs="*", choices=WORKLOADS, default=WORKLOADS)
    add("--peers", nargs="*", choices=PEERS, default=["release", "hf", "corenlp"])
    add("--models", nargs="+", default=["general"], metavar="MODEL")
    add("--precisions", nargs="+", default=["auto"], metavar="TYPE")
    add("--novel", type=Path, help="a text file; by default Alice in Wonderland")
    add("--words", type=positive, help="take only the novel's first so many")
    add("--documents", type=positive, default=2000, help="short ones; default 2000")
    add(
        "--scored",
        type=int,
        choices=range(11),
        default=10,
        metavar="N",
        help="LitBank test documents for the F1 beside CoreNLP; default all 10",
    )
    add(
        "--peer-seconds",
        type=positive,
        default=7200,
        help="stop a peer's timed run after so long; default 7200",
    )
    return parser.parse_args()


def main() -> None:
    options = parse()
    print(f"# {build()}, on {machine()}", flush=True)
    peaks: dict[str, float] = {}
    with tempfile.TemporaryDirectory() as scratch:
        for workload in options.workloads:
            measure(workload, options, peaks, Path(scratch))
        if "corenlp" in options.peers and options.scored:
            score(options, Path(scratch))


if __name__ == "__main__":
    main()
