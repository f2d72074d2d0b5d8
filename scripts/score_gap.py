"""Scores a model on GAP, whose passages each ask which of two names a pronoun means, if either.

python scripts/score_gap.py "$LONGCOREF_DATA/gap/gap-validation.tsv" --model general
"""

import argparse
import csv
import json
import random
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from measuring import LAUNCHER, run, table

Json = dict[str, Any]
SURE = 0.9
DRAWS = 1000


@dataclass(frozen=True)
class Answer:
    feminine: bool
    truth: tuple[bool, ...]
    given: tuple[bool, ...]
    confidence: float


def answer(row: dict[str, str], entities: list[Json]) -> Answer:
    """A name belongs to the overlapping mention whose ends are nearest its own."""
    mentions = [(one, entity) for entity in entities for one in entity["mentions"]]

    def found(column: str) -> tuple[Json, Json] | None:
        begin = int(row[f"{column}-offset"])
        end = begin + len(row[column])
        near = [
            (abs(one["begin"] - begin) + abs(one["end"] - end), at)
            for at, (one, _) in enumerate(mentions)
            if one["begin"] < end and begin < one["end"]
        ]
        if not near or (column == "Pronoun" and min(near)[0] > 0):
            return None
        return mentions[min(near)[1]]

    pronoun = found("Pronoun")
    names = [found(column) for column in "AB"]
    return Answer(
        row["Pronoun"].lower() in ("she", "her", "hers"),
        tuple(row[f"{column}-coref"] == "TRUE" for column in "AB"),
        tuple(bool(pronoun and name and name[1] is pronoun[1]) for name in names),
        pronoun[0]["confidence"] if pronoun else 0,
    )


def f1(answers: list[Answer]) -> float:
    pairs = [pair for one in answers for pair in zip(one.truth, one.given, strict=True)]
    return 200 * sum(map(all, pairs)) / max(1, sum(map(sum, pairs)))


def report(answers: list[Answer]) -> str:
    chance = random.Random(0)
    drawn = sorted(f1(chance.choices(answers, k=len(answers))) for _ in range(DRAWS))
    sure = [one for one in answers if one.confidence >= SURE]
    right = sum(one.truth == one.given for one in sure)
    rows = [
        ["F1", f"{f1(answers):.1f}"],
        ["Its 95% interval", f"{drawn[DRAWS // 40]:.1f} to {drawn[-DRAWS // 40]:.1f}"],
        ['F1 on "he"', f"{f1([one for one in answers if not one.feminine]):.1f}"],
        ['F1 on "she"', f"{f1([one for one in answers if one.feminine]):.1f}"],
        [f"With a confidence of {SURE} or more", f"{len(sure) / len(answers):.1%}"],
        ["Right among those", f"{right / max(1, len(sure)):.1%}"],
    ]
    return table(["GAP", "Score"], rows)


def read(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as lines:
        return list(csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("gap", type=Path)
    parser.add_argument("--model", default="general")
    arguments = parser.parse_args()
    rows = read(arguments.gap)
    with tempfile.TemporaryDirectory() as scratch:
        texts, out, found = (
            Path(scratch, name) for name in ("a.jsonl", "b", "c.jsonl")
        )
        lines = (json.dumps({"id": row["ID"], "text": row["Text"]}) for row in rows)
        texts.write_text("\n".join(lines), "utf-8")
        run(LAUNCHER, "annotate", texts, "--model", arguments.model, "--output", out)
        run(LAUNCHER, "export", out, "--to", "jsonl", "--output", found)
        documents = map(json.loads, found.read_bytes().splitlines())
        entities = {document["doc_id"]: document["entities"] for document in documents}
    print(report([answer(row, entities[row["ID"]]) for row in rows]))


if __name__ == "__main__":
    main()
