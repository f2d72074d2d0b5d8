"""Writes short labelled stories of the kinds that the corpora lack, from made_up_lessons.txt.

They show groups, one subject after another, a description before a name, pronouns other than "he"
and "she", names that are also words, animals and acronyms. They are model-labelled.
"""

import argparse
import random
import re
from dataclasses import dataclass
from pathlib import Path

from labelled import Labelled, Mention, Word, write

HE, SHE, IT = ("he", "him", "his"), ("she", "her", "her"), ("it", "it", "its")
THEY = ("they", "them", "their")
OTHERS = [
    THEY,
    THEY,
    THEY,
    ("xe", "xem", "xyr"),
    ("ze", "hir", "hir"),
    ("ze", "zir", "zir"),
]
TITLES = {HE: ["Mr.", "Dr.", "Sergeant"], SHE: ["Mrs.", "Miss", "Ms.", "Dr.", "Judge"]}
TYPES = dict.fromkeys("abcg", "person") | {
    "z": "animal",
    "o": "organization",
    "p": "organization",
}


@dataclass
class Actor:
    pronouns: tuple[str, str, str]
    words: str = ""
    short: str = ""
    role: str = ""


def read_lists() -> dict[str, list[str]]:
    text = Path(__file__).with_suffix(".txt").read_text("utf-8")
    parts = (part.strip().partition("\n") for part in text.split("\n= ")[1:])
    return {name: re.split(r"\n| \| ", choices) for name, _, choices in parts}


class Teller:
    """Tells the stories of one lesson, in which no name is used twice."""

    def __init__(self, lists: dict[str, list[str]], chance: random.Random) -> None:
        self.lists, self.chance = lists, chance
        self.used: set[str] = set()
        self.actors: dict[str, Actor] = {}

    def fresh(self, name: str) -> str:
        word = self.chance.choice(
            [one for one in self.lists[name] if one not in self.used]
        )
        self.used.add(word)
        return word

    def person(self, pronouns: tuple[str, str, str]) -> Actor:
        given = self.fresh({HE: "man", SHE: "woman"}.get(pronouns, "either"))
        surname = self.fresh("surname")
        titled = f"{self.chance.choice(TITLES.get(pronouns, ['Dr.']))} {surname}"
        full = f"{given} {surname}"
        forms = [
            (given, given),
            (given, given),
            (full, given),
            (full, surname),
            (titled, titled),
        ]
        return Actor(pronouns, *self.chance.choice(forms), self.fresh("role"))

    def organisation(self) -> Actor:
        reach, field, kind = (self.fresh(name) for name in ("reach", "field", "kind"))
        words = self.chance.choice(
            [f"{reach} {field} {kind}", f"{kind} for {reach} {field}"]
        )
        return Actor(IT, words, re.sub("[^A-Z]", "", words))

    def story(self) -> str:
        plot = self.chance.choice(self.lists["story"])
        alike = self.chance.choice([HE, SHE])
        self.actors = {
            label: self.person(self.chance.choice([alike, alike, alike, HE, SHE]))
            for label in "abc"
        }
        # Beside a group, a singular "they" would be a riddle.
        if "{g." not in plot and self.chance.random() < (0.1 if "{b" in plot else 0.45):
            self.actors["a"] = self.person(self.chance.choice(OTHERS))
        beast = f"{self.chance.choice(['the', 'the', 'a grey', 'the old'])} {self.fresh('beast')}"
        self.actors["z"] = Actor(self.chance.choice([HE, HE, SHE, SHE, IT]), beast)
        self.actors |= {
            "g": Actor(THEY),
            "o": self.organisation(),
            "p": self.organisation(),
        }
        while (told := self.expand(plot)) != plot:
            plot = told
        return plot

    def expand(self, text: str) -> str:
        text = re.sub(
            r"\{(\w)\.?(\w*)}", lambda slot: self.fill(slot[1], slot[2]), text
        )
        return re.sub(
            r"<(\w+)>", lambda slot: self.chance.choice(self.lists[slot[1]]), text
        )

    def fill(self, label: str, slot: str) -> str:
        actor = self.actors[label]
        if slot in ("does", "deed"):
            action = self.chance.choice(
                self.lists[f"beast {slot}" if label == "z" else slot]
            )
            return action.replace("<his>", f"{{{label}.his}}")
        bare = {"words": actor.words, "letters": actor.short, "role": actor.role}
        mentions = dict(zip(HE, actor.pronouns, strict=True)) | {
            "": actor.words,
            "short": actor.short,
            "all": "{a} and {b}",
            "three": "{a} , {b} and {c}",
        }
        return bare[slot] if slot in bare else f"[{label} {mentions[slot]}]"


def add_story(lesson: Labelled, story: str) -> None:
    start = len(lesson.words)
    sentence = lesson.words[-1].sentence + 1 if lesson.words else 0
    opened: list[tuple[int, str]] = []
    for token in re.findall(r"\[\w+|]|[^\s\]]+", story):
        at = len(lesson.words)
        if token.startswith("["):
            opened.append((at, token[1:]))
        elif token == "]":
            first, label = opened.pop()
            entity = f"{label} {start}" if label in TYPES else f"{first} {at}"
            lesson.mentions.append(
                Mention(first, at - 1, entity, TYPES.get(label, label))
            )
        else:
            opens_sentence = at == 0 or lesson.words[-1].sentence != sentence
            lesson.words.append(
                Word(
                    token[0].upper() + token[1:] if opens_sentence else token, sentence
                )
            )
            sentence += token == "."


def lessons(count: int) -> list[Labelled]:
    lists, chance = read_lists(), random.Random(0)
    made = [Labelled(f"made-up-{number}") for number in range(count)]
    for lesson in made:
        teller = Teller(lists, chance)
        for _ in range(chance.choice([1, 2, 4, 4])):
            add_story(lesson, teller.story())
    return made


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("output", type=Path)
    parser.add_argument("--count", type=int, default=200)
    arguments = parser.parse_args()
    write(lessons(arguments.count), arguments.output)


if __name__ == "__main__":
    main()
