"""SIGKILL at seeded points. A point is a count of files written, so it does not move with the clock."""

import os
import random
import re
import shutil
import signal
import subprocess
import sys
import time

import pytest

from lake import tables
from nightclerk import Nightclerk
from nightclerk.demo import SAMPLE

JOBS = ["ingest"] * 7 + ["index"] * 7 + ["answer"] * 6
# Fewer than each job writes on the sample, so that every kill lands before the job ends.
FILES_WRITTEN = {"ingest": 28, "index": 26, "answer": 14}
IN_CI = (3, 10, 16)
POINTS = [
    pytest.param(job, seed, marks=() if seed in IN_CI else pytest.mark.slow)
    for seed, job in enumerate(JOBS)
]


def written(home):
    paths = (os.path.join(folder, name) for folder, _, files in os.walk(home) for name in files)
    inside = (path.removeprefix(str(home)) for path in paths)
    return {
        path for path in inside if not re.search(r"/(scratch|locks|reading|tmp)|/\.|\.crc", path)
    }


def kill_after(count, home, *arguments):
    before, seen = written(home), set()
    command = [sys.executable, "-m", "nightclerk", *arguments, "--home", home]
    process = subprocess.Popen(command, start_new_session=True)
    while len(seen) < count and process.poll() is None:
        seen |= written(home) - before
        time.sleep(0.004)
    assert process.poll() is None, f"the job ended after {len(seen)} files"
    os.killpg(process.pid, signal.SIGKILL)
    process.wait()


def corpus_of(clerk):
    held = (tables.DOCUMENTS, tables.PASSAGES, tables.CITATIONS, tables.TREATMENTS, tables.READINGS)
    return [sorted(table.column(clerk.workspace.library, "id")) for table in held]


def found(clerk):
    (result,) = clerk.search("harbor inspector lantern ferry beehive", k=100)
    return sorted((hit.citation, hit.span) for hit in result.hits)


@pytest.fixture(scope="module")
def half_indexed(new_clerk):
    """Its live generation holds the code alone, and its tables the cases too."""
    clerk = new_clerk()
    clerk.ingest(SAMPLE / "law" / "code.jsonl")
    clerk.index()
    clerk.ingest(SAMPLE / "law")
    return clerk


@pytest.mark.parametrize(("job", "seed"), POINTS)
def test_a_rerun_after_a_kill_loses_and_doubles_nothing(
    job, seed, request, sample, new_clerk, tmp_path
):
    same_job = [number for number, name in enumerate(JOBS) if name == job]
    share = (same_job.index(seed) + random.Random(seed).random()) / len(same_job)
    point = 1 + int(share * FILES_WRITTEN[job])
    if job == "ingest":
        clerk = new_clerk()
        kill_after(point, clerk.workspace.home, "ingest", SAMPLE / "law")
        assert corpus_of(clerk)[0] in ([], corpus_of(sample)[0])
        clerk.ingest(SAMPLE / "law")
        assert corpus_of(clerk) == corpus_of(sample)
    elif job == "index":
        start = request.getfixturevalue("half_indexed")
        clerk = Nightclerk(shutil.copytree(start.workspace.home, tmp_path / "home"))
        kill_after(point, clerk.workspace.home, "index")
        assert found(clerk) in (found(start), found(sample))
        clerk.index()
        assert found(clerk) == found(sample) != found(start)
        assert sorted(tables.INDEX_GENERATIONS.column(clerk.workspace.library, "generation")) == [
            1,
            2,
        ]
    else:
        clerk = request.getfixturevalue("clerk")
        with (clerk.workspace.home / "nightclerk.toml").open("a") as settings:
            settings.write("[answer]\nbatch = 2\n")
        asked = clerk.ask(file=SAMPLE / "questions.csv")
        kill_after(point, clerk.workspace.home, "answer")
        clerk.answer()
        ids = sorted(question.id for question in asked)
        assert sorted(memo.id for memo in clerk.memos() if memo.status != "failed") == ids
        assert sorted(tables.AUDIT_LOG.column(clerk.workspace.library, "subject")) == ids
        assert not clerk.verify_audit()[0].faults
        assert len(list(clerk.workspace.library.root.glob("nights/*/[!.]*.html"))) == len(ids) + 1


@pytest.mark.slow
def test_two_of_each_job_at_once_do_the_work_once(new_clerk, sample):
    clerk = new_clerk()
    for arguments in (
        ["ingest", SAMPLE / "law"],
        ["index"],
        ["ask", "--file", SAMPLE / "questions.csv"],
        ["answer"],
    ):
        command = [sys.executable, "-m", "nightclerk", *arguments, "--home", clerk.workspace.home]
        assert [job.wait() for job in [subprocess.Popen(command) for _ in range(2)]] == [0, 0]
    assert corpus_of(clerk) == corpus_of(sample)
    assert [
        len(list(clerk.sql(f"FROM {view}"))) for view in ("index_generations", "questions", "memos")
    ] == [1, 4, 4]
