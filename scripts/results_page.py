"""Draws docs/results from the JSON that lies there. It states figures, and interprets none."""

import json
from collections.abc import Callable, Iterator
from pathlib import Path

import matplotlib as mpl
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from measuring import Json, refuse, table

CORPORA = {"litbank": "LitBank test", "wikicoref": "WikiCoref", "gum": "GUM dev"}
MISSES = "miss-estimate.json"
SIZES = [10, 30, 50, 100]
GRID = [1, 2, 5, 10]
SPREAD_SLOTS = 50
CURVES: dict[str, Callable[[int], str]] = {
    "L-cache": lambda slots: f"lru:{slots}",
    "G-cache": lambda slots: f"dual:0+{slots}",
    "Dual cache": lambda slots: f"dual:{slots // 2}+{slots // 2}",
}
# Quoted from Table 3 of Guo et al. (2023). Its baseline, Toshniwal et al. (2021), stands by `lru`.
TABLE_3 = {
    "lru:50": {"litbank": 72.9, "wikicoref": 53.0},
    "dual:25+25": {"litbank": 78.8, "wikicoref": 59.9},
    "lru:200": {"litbank": 78.2, "wikicoref": 61.4},
    "dual:100+100": {"litbank": 79.3, "wikicoref": 62.4},
    "lru:500": {"litbank": 78.5, "wikicoref": 62.8},
    "dual:250+250": {"litbank": 79.5, "wikicoref": 63.0},
    "unbounded": {"litbank": 78.6, "wikicoref": 63.5},
}

OPENING = """\
# The paper's analyses

`python scripts/reproduce_paper.py` measures these figures and writes this page, so do not edit it.
The paper is Guo et al. (2023), "Dual Cache for Long Document Neural Coreference Resolution".
Scores are CoNLL F1, from one run. The L-cache is `lru:N`, the G-cache `dual:0+N`, and the dual cache has half of each."""

Results = dict[str, dict[str, Json]]
"""By corpus and cache, a line of `evaluate --json`."""


def draw(folder: Path) -> Path:
    saved = {
        name: json.loads(file.read_text("utf-8"))
        for name in CORPORA
        if (file := folder / f"{name}.json").exists()
    }
    if not saved:
        refuse(f"{folder} has no figures. Run scripts/reproduce_paper.py.")
    results = {n: {c["cache"]: c for c in s["caches"]} for n, s in saved.items()}
    parts = [OPENING, settings(saved), *comparison(results)]
    if curved := {name: results[name] for name in results if name != "gum"}:
        parts += [*curves(curved, folder), *spreads(curved, folder)]
    if "litbank" in results:
        parts += grid(results["litbank"])
    if (folder / MISSES).exists():
        parts += misses(json.loads((folder / MISSES).read_text("utf-8")))
    page = folder / "README.md"
    page.write_text("\n\n".join(parts) + "\n", "utf-8")
    return page


def settings(saved: dict[str, Json]) -> str:
    return "\n".join(
        f"- [{CORPORA[name]}]({name}.json): `evaluate {' '.join(run['flags'])}`, on {run['machine']}."
        for name, run in saved.items()
    )


def comparison(results: Results) -> Iterator[str]:
    yield "## Caches compared (Table 3)"
    yield (
        "The paper's figures are quoted, and are for a Longformer-large trained on three corpora.\n"
        "Its baseline, Toshniwal et al. (2021), stands beside `lru` and `unbounded`. It has none for GUM.\n"
        "LitBank is fold 0."
    )
    columns = {"Cache": [f"`{cache}`" for cache in TABLE_3]}
    for name, lines in results.items():
        columns[CORPORA[name]] = [f"{lines[c]['conll']:.1f}" for c in TABLE_3]
        if quoted := [f"{row[name]:.1f}" for row in TABLE_3.values() if name in row]:
            columns[f"{CORPORA[name]}, quoted"] = quoted
    yield table(list(columns), zip(*columns.values(), strict=True))


def curves(results: Results, folder: Path) -> Iterator[str]:
    by_size = panels(results, "Slots")
    by_cost = panels(results, "Linking, billions of multiply-accumulates")
    rows = []
    for name, lines in results.items():
        for policy, spell in CURVES.items():
            points = [lines[spell(size)] for size in SIZES]
            scores = [point["conll"] for point in points]
            costs = [point["multiply_accumulates"] / 1e9 for point in points]
            by_size[name].plot(SIZES, scores, marker="o", label=policy)
            by_cost[name].plot(costs, scores, marker="o", label=policy)
            cells = [
                f"{score:.1f} ({cost:.2f}, {point['link_seconds']:.1f} s)"
                for score, cost, point in zip(scores, costs, points, strict=True)
            ]
            rows.append([f"{CORPORA[name]}, {policy}", *cells])
    yield "## F1 against size and cost (Figures 5 and 3)"
    yield save(by_size, folder / "size.svg", "F1 against the cache's size")
    yield save(by_cost, folder / "cost.svg", "F1 against the cost of linking")
    yield (
        "In brackets: billions of multiply-accumulates, and seconds of processor time, to link the corpus; both include the estimate of misses.\n"
        "The paper's values lie in charts, and are not quoted. In its text, the dual cache beats both others, most of all when small."
    )
    yield table(["Slots", *map(str, SIZES)], rows)


def spreads(results: Results, folder: Path) -> Iterator[str]:
    charts = panels(results, "Spread, in words")
    tables = []
    for name, lines in results.items():
        bands = {p: lines[s(SPREAD_SLOTS)]["by_spread"] for p, s in CURVES.items()}
        shared = bands["Dual cache"]
        labels = [
            f"{b['least']}–{b['most']}" if "most" in b else f"{b['least']}+"
            for b in shared
        ]
        rows = [["Entities", *(band["entities"] for band in shared)]]
        for policy, own in bands.items():
            scores = [band["conll"] for band in own]
            charts[name].plot(labels, scores, marker="o", label=policy)
            rows.append([policy, *(f"{score:.1f}" for score in scores)])
        tables.append(table([CORPORA[name], *labels], rows))
    yield "## F1 by entity spread (Figure 6)"
    yield (
        f"Each cache has {SPREAD_SLOTS} slots. [Scoring](../scoring.md#by-spread) defines the measure, which the paper does not.\n"
        'Quoted, for WikiCoref: the dual cache brings "nearly a 30 F1 gain" on entities of large spread.'
    )
    yield save(charts, folder / "spread.svg", "F1 by entity spread")
    yield from tables


def grid(lines: dict[str, Json]) -> Iterator[str]:
    yield "## L by G, on LitBank (Figure 7)"
    yield (
        "The paper's values lie in a chart, and are not quoted. In its text, G matters more below 20 slots in all,\n"
        "and the division matters less above that."
    )
    rows = (
        [f"L = {local}", *(f"{lines[f'dual:{local}+{g}']['conll']:.1f}" for g in GRID)]
        for local in GRID
    )
    yield table(["", *(f"G = {g}" for g in GRID)], rows)


def misses(saved: Json) -> Iterator[str]:
    yield "## The estimate of misses"
    yield (
        f"[LitBank dev and test]({MISSES}) without their labels, against a replay of the labels:\n"
        f"`python scripts/check_miss_estimate.py`, which runs `annotate {' '.join(saved['flags'])}`."
    )
    yield miss_table(saved)


def miss_table(saved: Json) -> str:
    counts = [len(saved["documents"]), saved["estimated"], saved["gold"]]
    return table(
        ["Documents", "Estimated misses", "Gold misses", "Ratio", "Correlation"],
        [[*counts, f"{saved['ratio']:.2f}", f"{saved['correlation']:.2f}"]],
    )


def panels(results: Results, across: str) -> dict[str, Axes]:
    figure = Figure(figsize=(4.6 * len(results), 2.8), layout="constrained")
    charts = {}
    for number, name in enumerate(results, 1):
        chart = charts[name] = figure.add_subplot(1, len(results), number)
        chart.set(title=CORPORA[name], xlabel=across, ylabel="CoNLL F1")
        chart.tick_params(labelsize=8)
        chart.spines[["top", "right"]].set_visible(False)
    return charts


def save(charts: dict[str, Axes], file: Path, description: str) -> str:
    first = next(iter(charts.values()))
    first.legend(frameon=False)
    assert isinstance(first.figure, Figure)
    # Text stays text, and the same figures give the same bytes.
    with mpl.rc_context({"svg.fonttype": "none", "svg.hashsalt": "longcoref"}):
        first.figure.savefig(file, metadata={"Date": None, "Creator": None})
    return f"![{description}]({file.name})"
