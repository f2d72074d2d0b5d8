import unittest

from gum_identity import convert

HEADER = "# global.Entity = GRP-etype-link\n"


def entities(*words):
    """Each word is its form, tag, features, head, relation and brackets; `|` ends a sentence."""
    lines, number = [], 0
    for word in words:
        number = 0 if word == "|" else number + 1
        if word == "|":
            lines.append("")
            continue
        form, tag, features, head, relation, brackets = word.split()
        misc = "_" if brackets == "_" else f"Entity={brackets}"
        columns = [
            str(number),
            form,
            "_",
            tag,
            "_",
            features,
            head,
            relation,
            "_",
            misc,
        ]
        lines.append("\t".join(columns))
    rows = (
        line.split("\t") for line in convert(HEADER + "\n".join(lines)).splitlines()
    )
    return [row[9].removeprefix("Entity=") for row in rows if len(row) == 10]


class IdentityTest(unittest.TestCase):
    def test_a_predicate_stands_alone(self):
        self.assertEqual(
            entities(
                "Ann PROPN _ 3 nsubj (1-person-coref)",
                "is AUX _ 3 cop _",
                "mayor NOUN _ 0 root (1-person-pred)",
                "|",
                "She PRON _ 0 root (1-person-ana)",
            ),
            ["(e1-person)", "_", "(e0-person)", "(e1-person)"],
        )

    def test_an_apposition_is_one_mention(self):
        self.assertEqual(
            entities(
                "Ann PROPN _ 0 root (1-person-coref)",
                ", PUNCT _ 3 punct _",
                "mayor NOUN _ 1 appos (1-person-appos)",
            ),
            ["(e0-person", "_", "e0)"],
        )

    def test_an_indefinite_is_referred_to_and_does_not_refer_back(self):
        self.assertEqual(
            entities(
                "Water NOUN _ 0 root (1-substance-coref)",
                "|",
                "Water NOUN _ 0 root (1-substance-coref)",
                "|",
                "It PRON _ 0 root (1-substance-ana)",
            ),
            ["(e0-substance)", "(e1-substance)", "(e1-substance)"],
        )
