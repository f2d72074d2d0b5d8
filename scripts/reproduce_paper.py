"""Regenerates docs/results: the analyses of Guo et al. (2023), on this project's models.

    python scripts/reproduce_paper.py
    python scripts/reproduce_paper.py --redraw

Each corpus is encoded once for all its caches, with --no-recall. The figures are kept as JSON
beside the page, so --redraw needs no model and no corpus. Other flags go to `evaluate`.
"""

import argparse
import json
from dataclasses import dataclass
from pathlib import Path

from measuring import LAUNCHER, RESULTS, build, corpus, machine, note, run
from results_page import CORPORA, CURVES, GRID, SIZES, TABLE_3, draw


@dataclass(frozen=True)
class Experiment:
    gold: str
    caches: list[str]
    flags: tuple[str, ...] = ()


LITERARY = ("--model", "literary")
GENERAL = ("--model", "general")
COMPARED = list(TABLE_3)
CURVED = [spell(size) for spell in CURVES.values() for size in SIZES]
GRIDDED = [f"dual:{local}+{globals_}" for local in GRID for globals_ in GRID]
EXPERIMENTS = {
    "litbank": Experiment(
        "litbank/splits/0/test.ids", COMPARED + CURVED + GRIDDED, LITERARY
    ),
    "wikicoref": Experiment(
        "wikicoref/key-OntoNotesScheme",
        COMPARED + CURVED,
        (*GENERAL, "--no-singletons"),
    ),
    "gum": Experiment("gum/dev", COMPARED, GENERAL),
}


def measure(name: str, flags: list[str], folder: Path) -> None:
    experiment = EXPERIMENTS[name]
    caches = ",".join(dict.fromkeys(experiment.caches))
    flags = ["--no-recall", *experiment.flags, *flags]
    gold = corpus(experiment.gold)
    done = run(LAUNCHER, "evaluate", gold, "--json", "--cache", caches, *flags)
    note(f"{CORPORA[name]} took {done.seconds:.0f} s.")
    results = {"flags": flags, "machine": machine(), "caches": done.json_lines()}
    (folder / f"{name}.json").write_text(json.dumps(results) + "\n", "utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__,
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    parser.add_argument("--redraw", action="store_true", help="measure nothing")
    parser.add_argument(
        "--corpora",
        nargs="+",
        choices=EXPERIMENTS,
        default=list(EXPERIMENTS),
        help="measure only these; the others keep their figures",
    )
    parser.add_argument("--output", type=Path, default=RESULTS, metavar="DIR")
    options, flags = parser.parse_known_args()
    options.output.mkdir(parents=True, exist_ok=True)
    if not options.redraw:
        build()
        for name in options.corpora:
            measure(name, flags, options.output)
    print(draw(options.output))


if __name__ == "__main__":
    main()
