"""Rewrites GUM's CoNLL-U files so that a link means identity, as it does in OntoNotes.

GUM also links "she" to "a teacher" in "she is a teacher", "that" to a clause, and every "water" to
every other. Those mentions are kept here, with their types, but stand alone.
"""

import argparse
import itertools
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

BRACKET = re.compile(r"\((?P<opens>[^()]+)(?P<alone>\))?|(?P<closes>[^()]+)\)")
FIELDS = "# global.Entity = "
VEHICLES = re.compile(
    "aircraft|airplane|bicycle|bike|boat|bus|cab|car|carriage|ferry|helicopter|plane|ship|"
    "spacecraft|taxi|train|tram|truck|van|vehicle|vessel|wagon"
)
CLOSERS = {"(": ")", "[": "]"}


@dataclass
class Word:
    columns: list[str]
    sentence: int
    parent: int
    relation: str
    tag: str


@dataclass
class Mention:
    first: int
    last: int
    type: str
    link: str


class Document:
    def __init__(self, text: str) -> None:
        self.lines: list[str | Word] = []
        self.words: list[Word] = []
        self.entities: dict[str, list[Mention]] = defaultdict(list)
        self.children: dict[int, list[Word]] = defaultdict(list)
        self.fields: list[str] = []
        self.unclosed: dict[str, list[Mention]] = defaultdict(list)
        sentence = 0
        for line in text.splitlines():
            columns = line.split("\t")
            if line.startswith(FIELDS):
                self.fields = line.removeprefix(FIELDS).split("-")
                self.lines.append(FIELDS + "eid-etype")
            elif len(columns) < 10:
                self.lines.append(line)
                sentence += not line
            else:
                self.read_node(columns, sentence)

    def read_node(self, columns: list[str], sentence: int) -> None:
        first = len(self.words)
        if columns[0].isdigit():
            parent = (
                -1 if columns[6] == "0" else first - int(columns[0]) + int(columns[6])
            )
            word = Word(columns, sentence, parent, columns[7], columns[3])
            self.words.append(word)
            self.lines.append(word)
            self.children[parent].append(word)
        brackets = re.search(r"Entity=([^|]+)", columns[9])
        for bracket in BRACKET.finditer(brackets[1] if brackets else ""):
            label = (bracket["opens"] or bracket["closes"]).split("-")[0]
            if bracket["opens"]:
                values = dict(
                    zip(self.fields, bracket["opens"].split("-"), strict=False)
                )
                self.unclosed[label].append(
                    Mention(first, first, values["etype"], values["link"])
                )
            if bracket["closes"] or bracket["alone"]:
                mention = self.unclosed[label].pop()
                mention.last = len(self.words) - 1
                if mention.first <= mention.last:
                    self.entities[label].append(mention)

    def head(self, mention: Mention) -> int:
        inside = range(mention.first, mention.last + 1)
        roots = [at for at in inside if self.words[at].parent not in inside]
        return next((at for at in roots if self.words[at].tag != "PUNCT"), roots[0])

    def write(self, chains: list[list[Mention]]) -> str:
        opens: dict[int, str] = defaultdict(str)
        closes: dict[int, str] = defaultdict(str)
        numbered = [
            (mention, number)
            for number, chain in enumerate(chains)
            for mention in chain
        ]
        for mention, number in sorted(
            numbered, key=lambda each: (each[0].first, -each[0].last)
        ):
            alone = mention.first == mention.last
            opens[mention.first] += f"(e{number}-{mention.type}" + ")" * alone
            closes[mention.last] = ("" if alone else f"e{number})") + closes[
                mention.last
            ]
        for at, word in enumerate(self.words):
            brackets = opens[at] + closes[at]
            word.columns[8:] = ["_", f"Entity={brackets}" if brackets else "_"]
        return "".join(
            (line if isinstance(line, str) else "\t".join(line.columns)) + "\n"
            for line in self.lines
        )


def join_apposition(document: Document, before: Mention, mention: Mention) -> bool:
    """Makes one mention of "Ann Hale, the mayor"."""
    between = document.words[before.last + 1 : mention.first]
    if (
        mention.link != "appos"
        or mention.first <= before.last
        or document.words[before.first].sentence
        != document.words[mention.last].sentence
        or any(word.tag not in ("PUNCT", "CCONJ") for word in between)
    ):
        return False
    closers = [CLOSERS.get(word.columns[1]) for word in between]
    closed = any(
        word.columns[1] in closers
        for word in document.words[mention.last + 1 : mention.last + 2]
    )
    last = mention.last + closed
    others = itertools.chain.from_iterable(document.entities.values())
    if any(other.first < before.first <= other.last < last for other in others):
        return False
    before.last = last
    return True


def only_describes(
    document: Document, mention: Mention, before: Mention | None
) -> bool:
    """Whether it is a predicate, a clause, a common noun that modifies another, or part of its own entity."""
    at = document.head(mention)
    head = document.words[at]
    if head.tag == "PRON":
        return False
    if head.tag in ("VERB", "AUX", "ADJ") and any(
        word.relation.startswith("nsubj") for word in document.children[at]
    ):
        return True
    if head.tag == "VERB" or (head.relation == "compound" and head.tag != "PROPN"):
        return True
    if before is None:
        return False
    has_copula = any(word.relation == "cop" for word in document.children[at])
    in_one_sentence = document.words[before.first].sentence == head.sentence
    return (
        mention.link in ("pred", "appos")
        or (has_copula and in_one_sentence)
        or mention.last <= before.last
    )


def is_indefinite(document: Document, mention: Mention) -> bool:
    at = document.head(mention)
    head = document.words[at]
    markers = [
        word.columns[5] for word in document.children[at] if word.relation == "det"
    ]
    if any("Definite=Ind" in marker for marker in markers):
        return True
    return (
        head.tag == "NOUN"
        and mention.type != "time"
        and head.relation != "vocative"
        and not any(
            "Definite=Def" in marker or "PronType=Dem" in marker for marker in markers
        )
        and not any(word.relation == "nmod:poss" for word in document.children[at])
    )


def identity_chains(
    document: Document, mentions: list[Mention]
) -> Iterator[list[Mention]]:
    is_named = any(
        document.words[document.head(mention)].tag == "PROPN" for mention in mentions
    )
    chain: list[Mention] = []
    for mention in sorted(mentions, key=lambda each: (each.first, -each.last)):
        before = chain[-1] if chain else None
        if before and join_apposition(document, before, mention):
            continue
        if only_describes(document, mention, before):
            yield [mention]
        elif not (chain and is_indefinite(document, mention)):
            chain.append(mention)
        elif is_named:
            yield [mention]
        else:
            # An indefinite may be referred back to, but does not itself refer back.
            yield chain
            chain = [mention]
    if chain:
        yield chain


def mark_vehicle(document: Document, mentions: list[Mention]) -> None:
    """GUM counts vehicles among objects. LitBank marks them, and no other objects."""
    lemmas = (document.words[document.head(one)].columns[2] for one in mentions)
    if any(map(VEHICLES.fullmatch, lemmas)) and mentions[0].type == "object":
        for mention in mentions:
            mention.type = "vehicle"


def convert(text: str) -> str:
    document = Document(text)
    for mentions in document.entities.values():
        mark_vehicle(document, mentions)
    return document.write(
        [
            chain
            for entity in document.entities.values()
            for chain in identity_chains(document, entity)
        ]
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source", type=Path, help="a folder of GUM's .conllu files")
    parser.add_argument("output", type=Path)
    arguments = parser.parse_args()
    files = sorted(arguments.source.glob("*.conllu"))
    if not files:
        parser.error(f"{arguments.source} has no .conllu files")
    arguments.output.mkdir(parents=True, exist_ok=True)
    for file in files:
        (arguments.output / file.name).write_text(
            convert(file.read_text("utf-8")), "utf-8"
        )


if __name__ == "__main__":
    main()
