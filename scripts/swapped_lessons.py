"""Rewrites short stretches of GUM so that they show what the corpora hardly do.

One person's "he" or "she" becomes a singular "they" or a neopronoun, or their name becomes one that
is also a word. The labels stay GUM's.
"""

import argparse
import random
from collections import Counter
from dataclasses import replace
from pathlib import Path

from labelled import Labelled, Mention, read, write

SUBJECT, OBJECT, POSSESSIVE, REFLEXIVE = range(4)
CASES = {
    "he": SUBJECT,
    "she": SUBJECT,
    "him": OBJECT,
    "her": OBJECT,
    "his": POSSESSIVE,
    "himself": REFLEXIVE,
    "herself": REFLEXIVE,
}
THEY = ["they", "them", "their", "themselves"]
NEOPRONOUNS = [
    ["xe", "xem", "xyr", "xemself"],
    ["ze", "hir", "hir", "hirself"],
    ["ze", "zir", "zir", "zirself"],
    ["zie", "zir", "zir", "zirself"],
]
PLURAL_VERBS = {"was": "were", "is": "are", "'s": "'re", "\u2019s": "\u2019re"}
WORDS_AS_NAMES = """Hope Grace Faith Rose Will Mark Bill Dawn Hunter Chase Joy Amber Summer Autumn
Frank Grant Miles Drew Pat Sue Rob Duke King Baker Cook Page Young Black Stone Wood Bishop Major
Dean Carter Mason Reed Sky River Ivy Daisy Penny Sandy Rich Art Jack Ray May June Prince""".split()  # noqa: SIM905
SENTENCES = 4
LONGEST = 130


def excerpt(document: Labelled, first_sentence: int) -> Labelled:
    inside = [
        at
        for at, word in enumerate(document.words)
        if 0 <= word.sentence - first_sentence < SENTENCES
    ]
    start, end = inside[0], inside[-1] + 1
    return Labelled(
        f"{document.name}-{first_sentence}",
        [replace(one, parent=one.parent - start) for one in document.words[start:end]],
        [
            replace(one, first=one.first - start, last=one.last - start)
            for one in document.mentions
            if start <= one.first and one.last < end
        ],
    )


def is_he_or_she(document: Labelled, mention: Mention) -> bool:
    form = document.words[mention.first].form
    return mention.first == mention.last and form.lower() in CASES


def protagonist(document: Labelled) -> list[Mention]:
    """The mentions of whoever has most pronouns, if a name or a noun comes before them."""
    counts = Counter(m.entity for m in document.mentions if is_he_or_she(document, m))
    entity = max(counts, key=counts.__getitem__, default=None)
    own = [one for one in document.mentions if one.entity == entity]
    own.sort(key=lambda one: one.first)
    return own if own and not is_he_or_she(document, own[0]) else []


def make_plural(document: Labelled, subject: int) -> None:
    predicate = document.words[subject].parent
    for at, word in enumerate(document.words):
        agrees = at == predicate or (
            word.parent == predicate and word.relation.startswith(("aux", "cop"))
        )
        if agrees and (word.tag == "VBZ" or word.form == "was"):
            word.form = PLURAL_VERBS.get(word.form, word.lemma)


def swap_pronouns(document: Labelled, own: list[Mention], forms: list[str]) -> None:
    for mention in own:
        word = document.words[mention.first]
        if is_he_or_she(document, mention):
            case = POSSESSIVE if word.tag == "PRP$" else CASES[word.form.lower()]
            word.form = forms[case].title() if word.form.istitle() else forms[case]
            if forms is THEY and case == SUBJECT:
                make_plural(document, mention.first)


def swap_name(document: Labelled, own: list[Mention], name: str) -> None:
    alone = [document.words[one.first] for one in own if one.first == one.last]
    old = next((word.form for word in alone if word.tag == "NNP"), None)
    for word in document.words:
        word.form = name if word.form == old else word.form


def lessons(documents: list[Labelled], count: int) -> list[Labelled]:
    chance = random.Random(0)
    excerpts = [
        excerpt(document, first)
        for document in documents
        for first in range(0, document.words[-1].sentence, 2)
    ]
    usable = [one for one in excerpts if len(one.words) <= LONGEST and protagonist(one)]
    chosen = chance.sample(usable, min(count, len(usable)))
    for lesson in chosen:
        own = protagonist(lesson)
        if chance.random() < 0.4:
            swap_name(lesson, own, chance.choice(WORDS_AS_NAMES))
        if chance.random() < 0.8:
            swap_pronouns(lesson, own, chance.choice([THEY] * 3 + NEOPRONOUNS))
    return chosen


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source", type=Path, help="what gum_identity.py wrote")
    parser.add_argument("output", type=Path)
    parser.add_argument("--count", type=int, default=70)
    arguments = parser.parse_args()
    documents = [read(file) for file in sorted(arguments.source.glob("*.conllu"))]
    write(lessons(documents, arguments.count), arguments.output)


if __name__ == "__main__":
    main()
