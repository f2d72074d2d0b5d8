"""Writes LitBank with every type of entity marked: its own labels, and a model's for the rest.

LitBank marks people, places, organisations and vehicles, and GUM marks everything. Trained on both
as they are, a model would learn that a thing is a mention in one text and not in the other.
The added entities are model-labelled.
"""

import argparse
import json
import re
from collections import Counter, defaultdict
from pathlib import Path
from typing import Any

from labelled import Labelled, Mention, Word, write

TYPES = {
    "PER": "person",
    "FAC": "place",
    "LOC": "place",
    "GPE": "place",
    "ORG": "organization",
    "VEH": "vehicle",
}


def read_litbank(litbank: Path, name: str) -> Labelled:
    words: list[Word] = []
    starts = [0]
    opened: dict[str, list[int]] = defaultdict(list)
    clusters: dict[str, list[tuple[int, int]]] = defaultdict(list)
    for line in (litbank / f"conll/{name}.conll").read_text("utf-8").splitlines():
        columns = line.split("\t")
        if not line.strip():
            starts.append(len(words))
        elif not line.startswith("#"):
            for opens, entity, closes in re.findall(r"(\(?)(\d+)(\)?)", columns[-1]):
                if opens:
                    opened[entity].append(len(words))
                if closes:
                    clusters[entity].append((opened[entity].pop(), len(words)))
            words.append(Word(columns[3], len(starts)))
    lines = (litbank / f"mentions/{name}.ann").read_text("utf-8").splitlines()
    types = {
        (starts[int(row[2])] + int(row[3]), starts[int(row[4])] + int(row[5])): row[7]
        for row in (line.split("\t") for line in lines if line.startswith("MENTION"))
    }
    mentions = []
    for entity, spans in clusters.items():
        kind = Counter(types.get(span, "PER") for span in spans).most_common(1)[0][0]
        mentions += [Mention(*span, entity, TYPES[kind]) for span in spans]
    return Labelled(name, words, mentions)


def filled(gold: Labelled, entities: list[dict[str, Any]]) -> Labelled:
    guesses = [
        Mention(one["first_word"], one["last_word"], f"added {number}", entity["type"])
        for number, entity in enumerate(entities)
        if entity["type"] not in TYPES.values()
        for one in entity["mentions"]
    ]
    free = [one for one in guesses if not any(map(one.clashes_with, gold.mentions))]
    return Labelled(gold.name, gold.words, gold.mentions + free)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ids", type=Path, help="a list of LitBank's, as in splits/0/")
    parser.add_argument("guesses", type=Path, help="`export --to jsonl` of those files")
    parser.add_argument("output", type=Path)
    arguments = parser.parse_args()
    rows = map(json.loads, arguments.guesses.read_bytes().splitlines())
    entities = {row["doc_id"]: row["entities"] for row in rows}
    litbank = arguments.ids.resolve().parents[2]
    names = [Path(line).stem for line in arguments.ids.read_text().split()]
    write(
        (filled(read_litbank(litbank, name), entities[name]) for name in names),
        arguments.output,
    )


if __name__ == "__main__":
    main()
