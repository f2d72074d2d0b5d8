"""Times an update of 1% of many short documents, in a heap of 1 GB, against a full run.

A full run takes the real model hours, so the times are put together. A tiny model annotates the
whole corpus and updates it, which shows what reading, comparing and rewriting cost. The real model
annotates the changed documents alone, and its rate gives the rest.
"""

import argparse
import json
import os
import random
import tempfile
from pathlib import Path

from measuring import (
    LAUNCHER,
    SCRIPTS,
    annotate,
    build,
    conclude,
    corpus,
    machine,
    manifest_of,
    positive,
    read_book,
    run,
    table,
)

WORDS = 50
GOAL = 0.05


def write(file: Path, texts: dict[int, str]) -> Path:
    lines = (json.dumps({"id": key, "text": text}) for key, text in texts.items())
    file.write_text("\n".join(lines), "utf-8")
    return file


def tiny_model(folder: Path) -> list[str]:
    """Its flags make it find about as many mentions as a real model does."""
    run(SCRIPTS / "run-class", "org.longcoref.model.TinyModel", folder)
    return ["--model", str(folder), "--precision", "fp32", "--candidates", "0.3"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--documents", type=positive, default=100_000)
    parser.add_argument("--model", default="general")
    options = parser.parse_args()
    os.environ["LONGCOREF_JAVA_OPTS"] = "-Xmx1g"
    build()

    words = read_book(corpus("books/145_middlemarch.txt")).split()
    chance = random.Random(1)

    def passage() -> str:
        start = chance.randrange(len(words) - WORDS)
        return " ".join(words[start : start + WORDS])

    texts = {key: passage() for key in range(options.documents)}
    changed = {key: passage() for key in chance.sample(list(texts), len(texts) // 100)}
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        source, output = folder / "corpus.jsonl", folder / "run"
        tiny = tiny_model(folder / "model")
        annotate(write(source, texts), output, tiny)
        write(source, texts | changed)
        update = run(LAUNCHER, "annotate", source, "-o", output, "--update", *tiny)
        counts = manifest_of(output)["counts"]
        real = annotate(
            write(folder / "changed.jsonl", changed),
            folder / "changed",
            ["--model", options.model],
        )

    full = real.start_up + counts["words"] / real.manifest["times"]["words_per_second"]
    share = (update.seconds + real.seconds) / full
    print(f"{counts['documents']:,} documents, {counts['words']:,} words and")
    print(f"{counts['mentions']:,} mentions, on {machine()}.\n")
    rows = [
        ("The update with a tiny model, start-up included", f"{update.seconds:,.0f}"),
        (f"{options.model} on the changed documents", f"{real.seconds:,.0f}"),
        (f"A full run of {options.model}, estimated", f"{full:,.0f}"),
    ]
    print(table(["Step", "Seconds"], rows))
    print(f"\nThe update takes {share:.1%} of the full run.")
    conclude([f"an update in {GOAL:.0%} of the time"] if share > GOAL else [])


if __name__ == "__main__":
    main()
