"""Documents with their mentions, read from and written as CoNLL-U."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

BRACKET = re.compile(r"\((?P<opens>[^()]+)(?P<alone>\))?|(?P<closes>[^()]+)\)")


@dataclass
class Word:
    form: str
    sentence: int
    speaker: str = ""
    lemma: str = "_"
    tag: str = "_"
    parent: int = -1
    relation: str = "_"


@dataclass(frozen=True)
class Mention:
    first: int
    last: int
    entity: str
    type: str

    def clashes_with(self, other: "Mention") -> bool:
        """Whether it is the same span, or crosses it."""
        one, two = sorted([(self.first, self.last), (other.first, other.last)])
        return one == two or one[0] < two[0] <= one[1] < two[1]


@dataclass
class Labelled:
    name: str
    words: list[Word] = field(default_factory=list)
    mentions: list[Mention] = field(default_factory=list)


def read(path: Path) -> Labelled:
    """Takes one document whose brackets hold an entity and its type."""
    document, sentence, speaker = Labelled(path.stem), 0, ""
    unclosed: dict[str, list[tuple[int, str]]] = defaultdict(list)
    for line in path.read_text("utf-8").splitlines():
        columns = line.split("\t")
        if not line:
            sentence, speaker = sentence + 1, ""
        elif line.startswith("# speaker = "):
            speaker = line.removeprefix("# speaker = ")
        elif len(columns) == 10 and columns[0].isdigit():
            at = len(document.words)
            number, form, lemma, _, tag, _, head, relation, _, labels = columns
            parent = -1 if head == "0" else at - int(number) + int(head)
            word = Word(form, sentence, speaker, lemma, tag, parent, relation)
            document.words.append(word)
            for bracket in BRACKET.finditer(labels.removeprefix("Entity=")):
                entity, _, kind = (bracket["opens"] or bracket["closes"]).partition("-")
                if bracket["opens"]:
                    unclosed[entity].append((at, kind))
                if bracket["closes"] or bracket["alone"]:
                    first, kind = unclosed[entity].pop()
                    document.mentions.append(Mention(first, at, entity, kind))
    return document


def conllu(document: Labelled) -> str:
    opens: dict[int, str] = defaultdict(str)
    closes: dict[int, str] = defaultdict(str)
    numbers: dict[str, int] = {}
    for mention in sorted(document.mentions, key=lambda one: (one.first, -one.last)):
        label = f"e{numbers.setdefault(mention.entity, len(numbers))}"
        alone = mention.first == mention.last
        opens[mention.first] += f"({label}-{mention.type}" + ")" * alone
        closes[mention.last] = ("" if alone else f"{label})") + closes[mention.last]
    lines = [f"# newdoc id = {document.name}", "# global.Entity = eid-etype"]
    start = 0
    for at, word in enumerate(document.words):
        if at > 0 and word.sentence != document.words[at - 1].sentence:
            lines.append("")
            start = at
        if at == start and word.speaker:
            lines.append(f"# speaker = {word.speaker}")
        brackets = closes[at] + opens[at]
        labels = f"Entity={brackets}" if brackets else "_"
        lines.append(f"{at - start + 1}\t{word.form}\t_\t_\t_\t_\t0\t_\t_\t{labels}")
    return "\n".join(lines) + "\n\n"


def write(documents: Iterable[Labelled], folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for document in documents:
        (folder / f"{document.name}.conllu").write_text(conllu(document), "utf-8")
