"""Cuts a few stretches of whole paragraphs from each of a folder's gzipped books, for a teacher to label."""

import argparse
import gzip
import re
from pathlib import Path

WORDS = 1800
# As shares of a book. Its opening may be in LitBank already.
PLACES = (0.35, 0.7)


def excerpt(paragraphs: list[str]) -> str:
    taken: list[str] = []
    words = 0
    for paragraph in paragraphs:
        if words >= WORDS:
            break
        taken.append(paragraph)
        words += len(paragraph.split())
    return "\n\n".join(taken)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("books", type=Path)
    parser.add_argument("output", type=Path)
    arguments = parser.parse_args()
    arguments.output.mkdir(parents=True, exist_ok=True)
    for book in arguments.books.glob("*.txt.gz"):
        paragraphs = re.split(r"\n\s*\n", gzip.decompress(book.read_bytes()).decode())
        for number, place in enumerate(PLACES):
            text = excerpt(paragraphs[int(place * len(paragraphs)) :])
            (arguments.output / f"{number}-{book.stem}").write_text(text, "utf-8")


if __name__ == "__main__":
    main()
