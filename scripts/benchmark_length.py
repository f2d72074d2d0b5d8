"""Measures memory and speed against a document's length. It needs an idle machine.

    python scripts/benchmark_length.py alice.txt middlemarch.txt --repeat 3

Each book is a job of its own. The check fails if one takes over 25% more peak resident memory than
the first, or is over 15% slower. Other flags go to `annotate`; put them after the books.
"""

import argparse
import tempfile
from pathlib import Path

from measuring import (
    Job,
    annotate,
    build,
    conclude,
    machine,
    positive,
    read_book,
    table,
)

MOST_MEMORY = 1.25
LEAST_SPEED = 0.85


def measure(text: str, flags: list[str]) -> Job:
    with tempfile.TemporaryDirectory() as scratch:
        book = Path(scratch, "book.txt")
        book.write_text(text, "utf-8")
        return annotate(book, Path(scratch, "out"), flags)


def rate_of(job: Job) -> float:
    """That of the annotate stage alone. A job's fixed costs would flatter the longer book."""
    return float(job.manifest["times"]["words_per_second"])


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__,
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    parser.add_argument("books", type=Path, nargs="+", metavar="BOOK")
    parser.add_argument(
        "--repeat",
        type=positive,
        default=1,
        metavar="N",
        help="also run N copies of the last book as one document, which need only finish",
    )
    options, flags = parser.parse_known_args()
    books = [(book.stem, read_book(book)) for book in options.books]
    if options.repeat > 1:
        name, text = books[-1]
        books.append(
            (f"{name} x{options.repeat}", "\n\n".join([text] * options.repeat))
        )
    print(f"{build()}, on {machine()}\n", flush=True)
    jobs = [measure(text, flags) for _, text in books]

    rows, missed = [], []
    first = jobs[0]
    for number, ((name, _), job) in enumerate(zip(books, jobs, strict=True)):
        rate, megabytes = rate_of(job), job.process.megabytes
        speed = rate / rate_of(first)
        memory = megabytes / first.process.megabytes
        figures = [f"{rate:,.0f}", f"{speed:.0%}", f"{megabytes:,.0f}", f"{memory:.0%}"]
        rows.append([name, f"{job.words:,}", *figures])
        if number < len(options.books) and memory > MOST_MEMORY:
            missed.append(f"{name} takes {memory:.0%} of the first book's memory.")
        if number < len(options.books) and speed < LEAST_SPEED:
            missed.append(f"{name} runs at {speed:.0%} of the first book's speed.")
    headings = ["Book", "Words", "Words a second", "Of first", "Peak MB", "Of first"]
    print(table(headings, rows))
    conclude(missed)


if __name__ == "__main__":
    main()
