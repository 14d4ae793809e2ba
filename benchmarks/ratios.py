"""Nightclerk against the usual way, side by side, on the real corpus.

    python -m benchmarks.ratios DATA [STAGE...]

Ours is always a whole command, loading included. Two baselines are too slow to run in full, so they
run on a seeded sample, which is scaled up without their loading. `corpus` builds what the rest use.
"""

import csv
import json
import random
import shutil
import subprocess
import sys
import time
from pathlib import Path

from benchmarks.measure import OUT, ours, record, run
from jobs.evaluation import memo_scores
from lake.tables import PASSAGES
from models import store
from nightclerk import Nightclerk

CORPUS, SCOTUS = OUT / "corpus", OUT / "corpus" / "scotus"
QUESTIONS, PLAIN_QUESTIONS, PLAIN_SHARE_OF_FILES, EMBEDDED = 100, 6, 0.08, 600
MOST_FOR_TEN_TIMES = 12


def cases(name, citations):
    """A folder of these cases' files, with their manifest."""
    with (SCOTUS / "manifest.csv").open() as file:
        rows = [row for row in csv.DictReader(file) if row["citation"] in citations]
    shutil.rmtree(folder := OUT / "parts" / name, ignore_errors=True)
    for row in rows:
        (folder / row["path"]).parent.mkdir(parents=True, exist_ok=True)
        (folder / row["path"]).hardlink_to(SCOTUS / row["path"])
    with (folder / "manifest.csv").open("w") as file:
        manifest = csv.DictWriter(file, rows[0])
        manifest.writeheader()
        manifest.writerows(rows)
    return folder


def scaled(name, small, large):
    record(
        f"{name}, ten times the size",
        large.seconds,
        MOST_FOR_TEN_TIMES * small.seconds,
        1,
        times=large.seconds / small.seconds,
        small_gb=small.gigabytes,
        large_gb=large.gigabytes,
    )


def corpus(data):
    if not SCOTUS.exists():
        subprocess.run(
            ["sh", data / "unpack", CORPUS, "scotus", "us-code-uslm", "state-codes"], check=True
        )
    with (SCOTUS / "manifest.csv").open() as file:
        every = sorted({row["citation"] for row in csv.DictReader(file)})
    random.Random(0).shuffle(every)
    hundredth = len(every) // 100
    most, tenth = cases("most", set(every[hundredth:])), cases("tenth", set(every[hundredth::10]))
    for home in ("library", "tenth"):
        shutil.rmtree(OUT / home, ignore_errors=True)
    ingested, files = ours("library", "ingest", most), sorted(most.rglob("*.html"))
    sample = random.Random(0).sample(files, int(len(files) * PLAIN_SHARE_OF_FILES))
    share = sum(path.stat().st_size for path in sample) / sum(path.stat().st_size for path in files)
    plain = float(run("benchmarks.baselines", "ingest", *sample).output)
    record("ingest", ingested.seconds, plain / share, 2, sampled=share)
    scaled("ingest", ours("tenth", "ingest", tenth), ingested)
    built = ours("library", "index")
    scaled("index", ours("tenth", "index"), built)
    ours("library", "ingest", cases("hundredth", set(every[:hundredth])))
    record("hourly index", ours("library", "index").seconds, built.seconds, 20)
    ours("library", "ingest", CORPUS / "state-codes")
    for release, day in (("2013", "2013-08-09"), ("2022", "2021-12-27")):
        ours("library", "ingest", CORPUS / "us-code-uslm" / release, "--effective", day)
    ours("library", "index")


def embedding(data):
    from sentence_transformers import SentenceTransformer

    from models.embedder import Embedder

    workspace = Nightclerk(OUT / "library").workspace
    texts = random.Random(0).sample(sorted(PASSAGES.column(workspace.library, "text")), EMBEDDED)
    name, seconds, vectors = workspace.settings.models.embedder, [], []
    for encode in (Embedder(name).passages, SentenceTransformer(str(store.locate(name))).encode):
        encode(texts[:8])
        began = time.monotonic()
        vectors.append(encode(texts))
        seconds.append(time.monotonic() - began)
    record("embedding", *seconds, 2.5, least_cosine=f"{(vectors[0] * vectors[1]).sum(1).min():.4f}")


def questions(data, count=QUESTIONS):
    """The stand-alone questions, and then vague ones."""
    rows = map(json.loads, (data / "labels" / "scotus-questions.jsonl").read_text().splitlines())
    rows = sorted(rows, key=lambda row: not row["standalone"])[:QUESTIONS]
    rows = random.Random(0).sample(rows, count)
    (path := OUT / f"questions-{count}.jsonl").write_text("\n".join(map(json.dumps, rows)))
    return path, rows


def search(data):
    path, _ = questions(data)
    found = ours("library", "search", "--file", path)
    record(
        "search",
        found.seconds,
        run("benchmarks.baselines", "search", OUT / "library", path).seconds,
        2,
    )


def answer(data):
    path, rows = questions(data)
    shutil.rmtree(OUT / "night", ignore_errors=True)
    shutil.copytree(OUT / "library", OUT / "night")
    ours("night", "ask", "--file", path)
    night = ours("night", "answer")
    plain = float(
        run(
            "benchmarks.baselines", "answer", OUT / "library", questions(data, PLAIN_QUESTIONS)[0]
        ).output
    )
    record(
        "answer",
        night.seconds,
        plain * QUESTIONS / PLAIN_QUESTIONS,
        10,
        sampled=PLAIN_QUESTIONS / QUESTIONS,
        gb=night.gigabytes,
    )
    record("1,000 memos in 8 hours", night.seconds * 1000 / QUESTIONS, 8 * 3600, 1)
    memos = {memo.id: memo for memo in Nightclerk(OUT / "night").memos()}
    print(json.dumps(memo_scores.metrics(rows, [memos[row["id"]] for row in rows])))


def commands(data):
    """Against a second."""
    (brief := OUT / "brief.txt").write_text(
        '"[L]awyers in criminal courts are necessities." Gideon v. Wainwright, 372 U.S. 335, 344.'
    )
    for arguments in (
        ["--help"], ["answer"], ["index"], ["ingest", OUT / "parts" / "most"], ["status"], ["recall"],
        ["memo", questions(data)[1][0]["id"]], ["authority", "310 U.S. 586", "--forum", "9th Cir."],
        ["sql", "SELECT status, count(*) FROM memos GROUP BY ALL"], ["audit", "verify"], ["check", brief],
        ["ask", "May a school require a salute to the flag?", "--forum", "9th Cir.", "--id", "timed"],
    ):  # fmt: skip
        record(
            f"command {arguments[0]}",
            min(ours("night", *arguments, succeeds=(0, 1)).seconds for _ in range(2)),
            1.0,
            0.8,
        )


def queue(data):
    """The queue and the log alone: questions about an empty matter are refused without a model."""
    runs = {}
    for count in (300, 3000):
        shutil.rmtree(OUT / "queue", ignore_errors=True)
        shutil.copytree(OUT / "tenth", OUT / "queue")
        ours("queue", "matter", "create", "empty")
        ours("queue", "matter", "grant", "empty", "ada")
        (path := OUT / "queue.csv").write_text("question\n" + "What does the lease say?\n" * count)
        runs[count] = {
            "ask": ours("queue", "ask", "--file", path, "--matter", "empty", "--user", "ada"),
            "queue": ours("queue", "answer"),
            "audit verify": ours("queue", "audit", "verify"),
        }
    for name in runs[300]:
        scaled(name, runs[300][name], runs[3000][name])


if __name__ == "__main__":
    OUT.mkdir(exist_ok=True)
    stages = {
        stage.__name__: stage for stage in (corpus, embedding, search, answer, commands, queue)
    }
    if not sys.argv[2:]:
        (OUT / "ratios.jsonl").unlink(missing_ok=True)
    for name in sys.argv[2:] or stages:
        stages[name](Path(sys.argv[1]))
