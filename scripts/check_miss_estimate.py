"""Checks `estimated_misses` against gold misses, on LitBank fold 0 dev and test.

    python scripts/check_miss_estimate.py

The model sees the documents without their labels. The estimate's total must be within a factor
of 1.5 of the gold one, and correlate with it at 0.7 or more across documents (Pearson). The
figures go into docs/results. Other flags go to `annotate`.
"""

import argparse
import json
import statistics
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from measuring import (
    LAUNCHER,
    RESULTS,
    annotate,
    conclude,
    cores,
    litbank,
    query,
    run,
)
from results_page import CORPORA, MISSES, draw, miss_table

CACHE = "dual:5+5"
MOST_FACTOR = 1.5
LEAST_CORRELATION = 0.7


def without_labels(conll: str) -> str:
    return "".join(
        line.rpartition("\t")[0] + "\t-\n" if "\t" in line else line
        for line in conll.splitlines(keepends=True)
    )


def estimated_misses(files: list[Path], flags: list[str]) -> list[int]:
    with tempfile.TemporaryDirectory() as scratch:
        stripped, output = Path(scratch, "stripped"), Path(scratch, "out")
        stripped.mkdir()
        for file in files:
            text = without_labels(file.read_text("utf-8"))
            (stripped / file.name).write_text(text, "utf-8")
        annotate(stripped, output, flags)
        unlabelled = (
            "SELECT doc_id, estimated_misses FROM cache_stats WHERE gold_misses IS NULL"
        )
        estimates = dict(query(output / "cache_stats", unlabelled))
    return [estimates[file.stem] for file in files]


def gold_misses(file: Path) -> int:
    [line] = run(LAUNCHER, "simulate", file, "--cache", CACHE, "--json").json_lines()
    return int(line["misses"])


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__,
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    parser.add_argument("--output", type=Path, default=RESULTS, metavar="DIR")
    options, others = parser.parse_known_args()
    flags = ["--model", "literary", "--cache", CACHE, *others]
    files = litbank("dev") + litbank("test")
    estimated = estimated_misses(files, flags)
    with ThreadPoolExecutor(cores()) as pool:
        gold = list(pool.map(gold_misses, files))

    ratio = sum(estimated) / sum(gold)
    varies = len(set(estimated)) > 1
    correlation = statistics.correlation(estimated, gold) if varies else 0.0
    figures = {
        "flags": flags,
        "estimated": sum(estimated),
        "gold": sum(gold),
        "ratio": ratio,
        "correlation": correlation,
        "documents": [
            {"id": file.stem, "estimated": guess, "gold": truth}
            for file, guess, truth in zip(files, estimated, gold, strict=True)
        ],
    }
    print(miss_table(figures))
    options.output.mkdir(parents=True, exist_ok=True)
    (options.output / MISSES).write_text(json.dumps(figures) + "\n", "utf-8")
    if any((options.output / f"{name}.json").exists() for name in CORPORA):
        draw(options.output)

    missed = []
    if not 1 / MOST_FACTOR <= ratio <= MOST_FACTOR:
        missed.append(f"The totals differ by more than a factor of {MOST_FACTOR}.")
    if correlation < LEAST_CORRELATION:
        missed.append(f"The correlation is under {LEAST_CORRELATION}.")
    conclude(missed)


if __name__ == "__main__":
    main()
