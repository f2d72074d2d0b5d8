"""Turns a general model's answers into lessons for a literary one. They are model-labelled."""

import argparse
import json
from pathlib import Path
from typing import Any

from fill_labels import TYPES


def lesson(document: dict[str, Any]) -> dict[str, Any]:
    entities = [one for one in document["entities"] if one["type"] in TYPES.values()]
    return {"id": document["doc_id"], "text": document["text"], "entities": entities}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("answers", type=Path, help="from `export --to jsonl`")
    parser.add_argument("output", type=Path, help="a .jsonl file")
    arguments = parser.parse_args()
    documents = map(json.loads, arguments.answers.read_bytes().splitlines())
    arguments.output.write_text(
        "".join(json.dumps(lesson(document)) + "\n" for document in documents)
    )


if __name__ == "__main__":
    main()
