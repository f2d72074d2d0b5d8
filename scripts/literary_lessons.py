"""Copies folders of lessons with only the types of entity that LitBank marks."""

import argparse
from dataclasses import replace
from pathlib import Path

from fill_labels import TYPES
from labelled import Labelled, read, write


def literary(document: Labelled) -> Labelled:
    marked = [one for one in document.mentions if one.type in TYPES.values()]
    return replace(document, mentions=marked)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", type=Path, nargs="+")
    parser.add_argument("output", type=Path)
    arguments = parser.parse_args()
    for folder in arguments.folders:
        documents = map(read, sorted(folder.glob("*.conllu")))
        write(map(literary, documents), arguments.output / folder.name)


if __name__ == "__main__":
    main()
