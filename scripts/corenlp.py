"""Runs CoreNLP as a separate process, and scores it beside longcoref. Maven fetches it (1 GB)."""

import json
import os
from pathlib import Path

from measuring import LAUNCHER, SCRIPTS, Finished, Json, run


def resolve(
    documents: list[list[str]], form: str, scratch: Path, limit: float | None = None
) -> Finished:
    """Takes each document as lines, of "text" or of "words"."""
    jars, file = scratch / "corenlp.classpath", scratch / "corenlp.txt"
    if not jars.exists():
        goal = ["dependency:build-classpath", f"-Dmdep.outputFile={jars}"]
        run("mvn", "-B", "-q", "-f", SCRIPTS / "peers/pom.xml", *goal)
    lines = ("\t".join(" ".join(line.split()) for line in d) + "\n" for d in documents)
    file.write_text("".join(lines), "utf-8")
    home = os.environ.get("JAVA_HOME")
    java = Path(home, "bin/java") if home else "java"
    options = ["-XX:MaxRAMPercentage=50", "-cp", jars.read_text()]
    peer = SCRIPTS / "peers/CoreNlpPeer.java"
    return run(java, *options, peer, form, file, limit=limit)


def sentences_of(litbank_file: Path) -> list[list[str]]:
    blocks = (
        [line.split("\t")[3] for line in block.splitlines() if "\t" in line]
        for block in litbank_file.read_text("utf-8").split("\n\n")
    )
    return [words for words in blocks if words]


def scores(files: list[Path], flags: list[list[str]], scratch: Path) -> list[Json]:
    """CoreNLP's scores on LitBank files under each set of `score` flags."""
    documents = [sentences_of(file) for file in files]
    lines = [[" ".join(words) for words in document] for document in documents]
    [answer] = resolve(lines, "words", scratch).json_lines()
    key, response = scratch / "key.conll", scratch / "response.jsonl"
    key.write_text("\n".join(file.read_text("utf-8") for file in files), "utf-8")
    rows = (
        json.dumps({"id": file.stem, "sentences": words, "clusters": clusters}) + "\n"
        for file, words, clusters in zip(
            files, documents, answer["clusters"], strict=True
        )
    )
    response.write_text("".join(rows), "utf-8")
    return [
        run(LAUNCHER, "score", key, response, "--json", *each).json_lines()[0]
        for each in flags
    ]
