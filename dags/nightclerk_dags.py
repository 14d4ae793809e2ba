"""Nightclerk's schedules. Each task runs a `nightclerk` command that anyone can run by hand.

Workers need NIGHTCLERK_HOME, and NIGHTCLERK_COMMAND if `nightclerk` is not on their PATH. The pool
`nightclerk_gpu` must exist, with one slot. Nothing of a matter but its id passes through Airflow.
"""

import json
import os
import random
import subprocess
from datetime import UTC, datetime, timedelta
from typing import Any

from airflow.sdk import DAG, Asset, AssetOrTimeSchedule, CronTriggerTimetable, Param, task
from airflow.sdk.exceptions import AirflowFailException, AirflowSkipException

GPU_POOL = "nightclerk_gpu"
CORPUS, INDEXES = Asset("nightclerk_corpus"), Asset("nightclerk_indexes")
LIBRARY = "the library"  # no matter's id has a space
MOST_MAPPED = 1000  # Airflow stops at 1,024; each run draws afresh
BAD_INPUT = 2

INGEST = """
### Ingest
Fetches law where that is set up, then reads the `drop` folder of the library and of each matter.

- **`fetch` failed:** what had arrived is still ingested, and the next run resumes.
- **`ingest` failed:** read its last line, mend the cause and clear the task. A rerun is safe.
- **A file is missing:** `nightclerk sql "SELECT * FROM quarantine"`.
"""
INDEX = """
### Index
Checks the tables and publishes Lucene and Milvus as one generation, for each scope that is behind.

- **The gate failed:** `nightclerk sql "SELECT * FROM quality_results WHERE NOT success"`. If a
  fall in documents is intended, run `nightclerk gate --accept-drop`.
- **Anything else:** readers keep the generation before. Clear the task; nothing is embedded twice.
"""
ASK = """
### Ask
Queues the spreadsheets in the workspace's `inbox`, and the question in the trigger form.

- **Never put a client's question in the form:** Airflow stores it. Use the inbox.
- **A row is missing:** it is in `inbox/returned`, with its reason.
- **`from_form` failed:** the last line of its log says what to change. Trigger it again.
"""
ANSWER = """
### Answer
Empties the inbox, brings the indexes up to the tables, answers until the deadline, and delivers.

- **`answer` failed:** finished memos are kept and delivered, and the rest stay queued. Clear it.
- **`answer` never starts:** the pool `nightclerk_gpu` is missing, or `train` holds it.
- **`deliver` failed:** the outbox is written first, so the fault is usually SMTP. Clear the task.
- **Why was a question refused?** `nightclerk sql "SELECT * FROM refusals"`.
"""
RECALL = """
### Recall
Tells each memo's author, once, when an authority that it relied on has fallen or changed.

- **A task failed:** clear it. No notice is made twice.
- **What was sent?** `nightclerk sql "SELECT * FROM notices"`.
"""
TRAIN = """
### Train
Trains a LoRA adapter if the corpus has changed enough, and promotes it if it passes the gate.

- **It skipped:** the corpus has hardly changed, or there is no text in `training/replay`.
- **It failed:** clear the task, and it resumes from its last checkpoint.
- **The new adapter is bad:** `nightclerk rollback`.
"""
MAINTAIN = """
### Maintain
OPTIMIZE and VACUUM, the removal of old index generations, then `audit verify`.

- **`maintain` failed:** nothing is lost. Make room on the disk, and clear the task.
- **`verify_audit` failed:** someone may have changed the record. Copy the workspace, tell the
  firm's counsel, and restore from a backup.
"""


def run(*arguments: str, succeeds: tuple[int, ...] = (0,)) -> list[dict[str, Any]]:
    if "NIGHTCLERK_HOME" not in os.environ:
        raise AirflowFailException("set NIGHTCLERK_HOME to the workspace on every Airflow worker")
    command = [os.environ.get("NIGHTCLERK_COMMAND", "nightclerk"), "--json", *arguments]
    done = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=False)
    print(done.stdout)
    if done.returncode not in succeeds:
        # Bad input is no better the second time.
        failure = AirflowFailException if done.returncode == BAD_INPUT else RuntimeError
        raise failure(f"`nightclerk {arguments[0]}` exited with {done.returncode}; see above")
    return [json.loads(line) for line in done.stdout.splitlines()]


def status() -> dict[str, Any]:
    return run("status", succeeds=(0, 1))[0]


def skip_unless(happened: object) -> None:
    """A skipped task emits no asset event, so nothing downstream starts."""
    if not happened:
        raise AirflowSkipException("nothing to do")


def within(scope: str) -> list[str]:
    return [] if scope == LIBRARY else [f"--matter={scope}"]


def notify(context: Any) -> None:
    failed = context["task_instance"]
    run("notify", f"The task {failed.task_id} of {failed.dag_id} failed, in {failed.run_id}.")


@task
def scopes_with(work: str) -> list[str]:
    scopes = [scope["matter"] or LIBRARY for scope in status()["scopes"] if scope[work]]
    return sorted(random.sample(scopes, min(len(scopes), MOST_MAPPED)))


@task
def fetch() -> None:
    skip_unless(status()["fetches"] and any(row["cases"] for row in run("fetch")))


@task(outlets=[CORPUS], map_index_template="{{ task.op_kwargs['scope'] }}")
def ingest(scope: str) -> None:
    skip_unless(run("ingest", "--drop", *within(scope))[0]["changed"])


@task(outlets=[CORPUS])
def ingest_folder(params: dict[str, Any] | None = None) -> None:
    folder = (params or {}).get("folder")
    skip_unless(folder and run("ingest", "--", str(folder))[0]["changed"])


@task(outlets=[INDEXES], map_index_template="{{ task.op_kwargs['scope'] }}")
def index(scope: str) -> None:
    skip_unless(run("index", *(within(scope) or ["--library"])))


@task
def from_inbox() -> None:
    skip_unless(run("inbox"))


@task(retries=0)
def from_form(params: dict[str, Any] | None = None) -> None:
    given = {name: value for name, value in (params or {}).items() if value}
    skip_unless(question := given.pop("question", None))
    run("ask", *(f"--{n.replace('_', '-')}={v}" for n, v in given.items()), "--", str(question))


@task
def index_all() -> None:
    skip_unless(run("index"))


# A failed index does not stop the night: what the old one finds is checked against the tables.
@task(pool=GPU_POOL, priority_weight=100, trigger_rule="all_done")
def answer(ti: Any = None) -> None:
    # A whole new deadline for each retry would hold back the memos that are done.
    skip_unless(run("answer", *["--deadline=30m"] * (ti.try_number > 1)))


@task
def recall() -> None:
    skip_unless(run("recall")[0]["notices"])


@task(trigger_rule="all_done")
def deliver() -> None:
    skip_unless(any(run("deliver")[0].values()))


@task(pool=GPU_POOL)
def train() -> None:
    skip_unless(status()["trains"] and run("train")[0]["status"] != "skipped")


@task
def maintain() -> None:
    run("maintain")


@task(retries=0, trigger_rule="all_done")
def verify_audit() -> None:
    run("audit", "verify")


@task(retries=0, trigger_rule="one_failed", on_failure_callback=None)
def show_failure() -> None:
    """Airflow judges a run by its last tasks, which here run whatever came before."""
    raise AirflowFailException("an earlier task failed")


def scheduled(
    name: str, cron: str, runbook: str, hours: float, after: Any = None, **options: Any
) -> DAG:
    clock = CronTriggerTimetable(cron, timezone="UTC")
    return DAG(
        f"nightclerk_{name}",
        schedule=AssetOrTimeSchedule(timetable=clock, assets=after) if after else clock,
        start_date=datetime(2025, 1, 1, tzinfo=UTC),
        catchup=False,
        max_active_runs=1,
        max_active_tasks=2,
        doc_md=runbook,
        tags={"nightclerk"},
        default_args={
            "execution_timeout": timedelta(hours=hours),
            "retries": 3,
            "retry_delay": timedelta(minutes=2),
            "on_failure_callback": notify,
        },
        **options,
    )


def field(about: str) -> Param:
    return Param(None, type=["null", "string"], description=about)


FOLDER = {"folder": field("A folder of public law to ingest, besides the drop folders.")}
FORM = {
    "question": field("A question of public law. Airflow stores it: no client's facts."),
    "forum": field('The court, such as "9th Cir."'),
    "as_of": field("The date of the law. By default, today."),
    "law": field("The governing law: federal, patent or a state."),
    "user": field("Who gets the memo."),
    "priority": field("urgent, high, normal or low."),
}

with scheduled("ingest", "40 * * * *", INGEST, hours=12, params=FOLDER):
    dropped = scopes_with.override(trigger_rule="all_done")("has_dropped_files")
    fetch() >> [dropped, show_failure()]
    ingest.expand(scope=dropped)
    ingest_folder()

with scheduled("index", "0 * * * *", INDEX, hours=24, after=CORPUS):
    index.expand(scope=scopes_with("unindexed"))

with scheduled("ask", "*/10 * * * *", ASK, hours=1, params=FORM):
    from_inbox()
    from_form()

with scheduled("answer", "0 3 * * *", ANSWER, hours=12):
    night = [from_inbox(), index_all(), answer()]
    night[:2] >> night[2] >> deliver()
    night >> show_failure()

# Daily too: a section can expire, and a librarian can load a treatment, with nothing ingested.
with scheduled("recall", "0 13 * * *", RECALL, hours=2, after=CORPUS):
    recall() >> [deliver(), show_failure()]

with scheduled("train", "0 14 * * 6", TRAIN, hours=12):
    train()

with scheduled("maintain", "0 1 * * *", MAINTAIN, hours=6):
    maintain() >> [verify_audit(), show_failure()]
