"""What the measuring scripts share: the corpora, running and timing a process, and tables."""

import json
import os
import platform
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NoReturn

import duckdb

SCRIPTS = Path(__file__).resolve().parent
ROOT = SCRIPTS.parent
RESULTS = ROOT / "docs" / "results"
LAUNCHER = SCRIPTS / "longcoref"

Json = dict[str, Any]
Argument = str | Path


def refuse(message: str) -> NoReturn:
    print(message, file=sys.stderr)
    sys.exit(2)


def note(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def positive(text: str) -> int:
    """A type for argparse."""
    if int(text) < 1:
        raise ValueError(text)
    return int(text)


def corpus(name: str) -> Path:
    path = Path(os.environ.get("LONGCOREF_DATA", ROOT.parent / "shared/data")) / name
    if not path.exists():
        refuse(f"{path} does not exist. Set LONGCOREF_DATA to the folder of corpora.")
    return path


def litbank(split: str) -> list[Path]:
    """The CoNLL files of one split of fold 0."""
    names = corpus(f"litbank/splits/0/{split}.ids").read_text("utf-8").split()
    return [corpus(f"litbank/conll/{Path(name).stem}.conll") for name in names]


def read_book(path: Path) -> str:
    if not path.is_file():
        refuse(f"{path} is not a file. Name a book in plain text.")
    return path.read_text("utf-8-sig")


@dataclass(frozen=True)
class Finished:
    """A process's standard output, wall-clock time and peak resident memory."""

    output: str
    seconds: float
    megabytes: float

    def json_lines(self) -> list[Json]:
        return [json.loads(line) for line in self.output.splitlines()]


def run(*command: Argument, limit: float | None = None) -> Finished:
    """Raises TimeoutError past `limit` seconds, and ends the script if the command fails."""
    with tempfile.TemporaryFile("w+", encoding="utf-8") as output:
        began = time.monotonic()
        process = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=output)
        timer = threading.Timer(limit or 0, process.kill)
        timer.daemon = True
        if limit:
            timer.start()
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        timer.cancel()
        seconds = time.monotonic() - began
        if process.returncode and limit and seconds >= limit:
            raise TimeoutError
        if process.returncode:
            sys.exit(f"{command[0]} failed with status {process.returncode}.")
        output.seek(0)
        unit = 1 if sys.platform == "darwin" else 1024
        return Finished(output.read(), seconds, usage.ru_maxrss * unit / 1e6)


def build() -> str:
    """Builds longcoref if need be, which no timed run should pay for, and returns its version."""
    return run(LAUNCHER, "--version").output.strip()


def first_release() -> Path:
    """Builds it from git's history, once, and returns its launcher."""
    launcher = Path(run(SCRIPTS / "first-release").output.strip(), "scripts/longcoref")
    run(launcher, "--version")
    return launcher


def manifest_of(folder: Path) -> Json:
    file = folder / "manifest.json"
    manifest: Json = json.loads(file.read_text("utf-8")) if file.is_file() else {}
    if not manifest.get("complete"):
        refuse(f"{folder} is not a finished run. Name the --output of `annotate`.")
    return manifest


@dataclass(frozen=True)
class Job:
    """A whole `annotate` job."""

    process: Finished
    manifest: Json

    @property
    def words(self) -> int:
        return int(self.manifest["counts"]["words"])

    @property
    def seconds(self) -> float:
        """From the survey of the input to the last table: all but start-up."""
        times = self.manifest["times"]
        return float(times["seconds"] - times["stages"]["start_up"])

    @property
    def start_up(self) -> float:
        """The launcher, Java, Spark and the model, and their shutting down."""
        return self.process.seconds - self.seconds


def annotate(
    source: Path, output: Path, flags: Sequence[str], launcher: Path = LAUNCHER
) -> Job:
    process = run(
        launcher, "annotate", source, "--output", output, "--overwrite", *flags
    )
    job = Job(process, manifest_of(output))
    if job.manifest["counts"]["errors"]:
        sys.exit(f"Documents were rejected: {job.manifest['counts']}")
    return job


def query(
    table: Path, sql: str, parameters: Sequence[object] = ()
) -> list[tuple[Any, ...]]:
    """Runs SQL on one of a run's tables, which it knows by its folder's name."""
    with duckdb.connect() as database:
        files = [str(file) for file in sorted(table.glob("*.parquet"))]
        database.read_parquet(files).create_view(table.name)
        return database.execute(sql, parameters).fetchall()


def cores() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def machine() -> str:
    listing = Path("/proc/cpuinfo")
    lines = listing.read_text().splitlines() if listing.exists() else []
    names = (line.partition(": ")[2] for line in lines if line.startswith("model name"))
    unit = "core" if cores() == 1 else "cores"
    return f"{cores()} {unit} of {next(names, platform.machine())}"


def table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """Markdown that also reads well in a terminal. All but the first column lie to the right."""
    cells = [list(headings), *([str(cell) for cell in row] for row in rows)]
    widths = [max(3, *map(len, column)) for column in zip(*cells, strict=True)]
    rule = ["-" * widths[0], *("-" * (width - 1) + ":" for width in widths[1:])]
    lines = (
        [row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])]
        for row in [cells[0], rule, *cells[1:]]
    )
    return "\n".join("| " + " | ".join(line) + " |" for line in lines)


def conclude(missed: Sequence[str]) -> NoReturn:
    """Ends a check, with status 1 if it missed a goal."""
    print("\n" + ("\n".join(f"Missed: {m}" for m in missed) or "Every goal is met."))
    sys.exit(1 if missed else 0)
