"""Checks that a novel's main characters have one cluster each.

    scripts/longcoref annotate persuasion.txt middlemarch.txt --output out
    python scripts/check_characters.py out

Each character must have 90% of its names in one cluster, and no two the same cluster. Names are
counted in the text, so one that the model does not find counts against its character. A list
applies to every document of the run whose id has the list's `book` in it.
"""

import argparse
import re
import tomllib
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from measuring import SCRIPTS, Json, conclude, manifest_of, query, refuse, table

GOAL = 0.9


def spelling(name: str) -> str:
    """Editions differ in the stop after a title, and lines break inside names."""
    return " ".join(name.replace(".", "").split())


def occurrences(text: str, names: Json) -> Iterator[tuple[str, int, int]]:
    """Each name's character, begin and end. The longest form wins: "Mrs Charles", not "Charles"."""
    owners: dict[str, str | None] = {
        spelling(form): None for forms in names["left_out"].values() for form in forms
    }
    for character, forms in names["characters"].items():
        owners.update({spelling(form): character for form in forms})
    patterns = (
        re.sub(r"\b(Mrs?|Dr)\b", r"\1\\.?", r"\s+".join(map(re.escape, form.split())))
        for form in sorted(owners, key=len, reverse=True)
    )
    # An underscore marks italics, so it may touch a name.
    for found in re.finditer(rf"(?<![^\W_])(?:{'|'.join(patterns)})(?![^\W_])", text):
        if owner := owners[spelling(found[0])]:
            yield owner, found.start(), found.end()


def clusters_of_names(
    run: Path, document: str, names: Json
) -> dict[str, Counter[int | None]]:
    """Counts each character's names by cluster, with None for those in no mention."""
    [(text,)] = query(
        run / "documents", "SELECT text FROM documents WHERE doc_id = ?", [document]
    )
    mentions = query(
        run / "clusters",
        """SELECT m.begin, m."end", cluster_id
           FROM (SELECT cluster_id, unnest(mentions) AS m FROM clusters WHERE doc_id = ?)
           ORDER BY m."end" - m.begin DESC, cluster_id""",
        [document],
    )
    exact = {(begin, end): cluster for begin, end, cluster in mentions}
    # A mention may be wider than the name, as "poor Anne" is. The innermost one speaks for it.
    innermost: list[int | None] = [None] * len(text)
    for begin, end, cluster in mentions:
        innermost[begin:end] = [cluster] * (end - begin)
    counts: dict[str, Counter[int | None]] = {c: Counter() for c in names["characters"]}
    for character, begin, end in occurrences(text, names):
        counts[character][exact.get((begin, end), innermost[end - 1])] += 1
    return counts


def check(run: Path, document: str, names: Json) -> list[str]:
    """Prints a document's table, and returns the goals that it misses."""
    rows: list[list[object]] = []
    missed = []
    holders: dict[int, str] = {}
    for character, counts in clusters_of_names(run, document, names).items():
        ranked = [(c, n) for c, n in counts.most_common() if c is not None]
        if not ranked:
            missed.append(f"{character} has no name in any cluster.")
            continue
        (main, held), *rest = ranked
        share = held / counts.total()
        second = f"{rest[0][1]} in {rest[0][0]}" if rest else ""
        rows.append(
            [character, counts.total(), f"{share:.1%}", main, second, counts[None]]
        )
        if share < GOAL:
            missed.append(f"{character} has {share:.1%} in one cluster.")
        if holders.setdefault(main, character) != character:
            missed.append(f"{holders[main]} and {character} share cluster {main}.")
    headings = ["Character", "Names", "Share", "Cluster", "Next most", "Not found"]
    print(f"\n{document} (names {names['labels']})\n\n{table(headings, rows)}")
    return missed


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("run", type=Path, help="the --output of annotate")
    parser.add_argument(
        "lists",
        type=Path,
        nargs="*",
        default=sorted((SCRIPTS / "characters").glob("*.toml")),
        help="name lists; by default all in scripts/characters",
    )
    options = parser.parse_args()
    if not manifest_of(options.run)["settings"]["text"]:
        refuse(f"{options.run} has no text. Annotate again without --no-text.")
    ids = query(options.run / "documents", "SELECT doc_id FROM documents ORDER BY 1")
    missed = []
    for file in options.lists:
        if not file.is_file():
            refuse(f"{file} does not exist. Name a list like those in characters/.")
        names = tomllib.loads(file.read_text("utf-8"))
        documents = [name for (name,) in ids if names["book"] in name.lower()]
        if not documents:
            missed.append(
                f'No document\'s id has "{names["book"]}". Annotate it, or name other lists.'
            )
        for document in documents:
            missed += check(options.run, document, names)
    conclude(missed)


if __name__ == "__main__":
    main()
