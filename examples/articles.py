"""Goes from a Parquet file of articles to rewritten chunks for search, and a report by source.

python examples/articles.py examples/articles.parquet out

The file has the columns id, source and body. A chunk is a paragraph here; with the edits' offsets
any other way of cutting works too.
"""

import json
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import duckdb

LAUNCHER = Path(__file__).resolve().parent.parent / "scripts" / "longcoref"


def longcoref(*arguments: str | Path) -> None:
    subprocess.run([LAUNCHER, *arguments], check=True)


def chunks(text: str, edits: list[dict[str, Any]]) -> Iterator[str]:
    for paragraph in re.finditer(r"(?:.+\n?)+", text):
        start, end = paragraph.span()
        chunk = paragraph.group()
        # From the back, so that the earlier offsets still hold.
        for edit in reversed(edits):
            if start <= edit["begin"] and edit["end"] <= end:
                before, after = (
                    chunk[: edit["begin"] - start],
                    chunk[edit["end"] - start :],
                )
                chunk = before + edit["replacement"] + after
        yield chunk.strip()


def main(articles: str, folder: Path) -> None:
    run, edits_file = folder / "run", folder / "edits.jsonl"
    reading = ["--text-column", "body", "--keep-column", "source"]
    longcoref(
        "annotate",
        articles,
        "--output",
        run,
        "--update",
        *reading,
    )
    longcoref(
        "export",
        run,
        "--to",
        "edits",
        "--output",
        edits_file,
        "--overwrite",
        "--keep-quotations",
    )
    longcoref("stats", run, "--by", "source")

    bodies = dict(duckdb.read_parquet(articles).select("id::varchar, body").fetchall())
    with (folder / "chunks.jsonl").open("w", encoding="utf-8") as out:
        for line in edits_file.read_text("utf-8").splitlines():
            article = json.loads(line)
            for chunk in chunks(bodies[article["doc_id"]], article["edits"]):
                row = {"id": article["doc_id"], **article["metadata"], "text": chunk}
                print(json.dumps(row, ensure_ascii=False), file=out)
    print("Chunks:", folder / "chunks.jsonl")


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(sys.argv[1], Path(sys.argv[2]))
