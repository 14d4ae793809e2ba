"""Real Airflow, in its own process."""

import json
import subprocess
import sys

import pytest

from jobs.workspace import Workspace
from law.errors import JobFailed
from nightclerk import local_airflow
from nightclerk.local_airflow import LocalAirflow

DESCRIBE = """
import json, sys
from airflow.dag_processing.dagbag import DagBag
bag = DagBag(sys.argv[1])
assert not bag.import_errors, bag.import_errors
print(json.dumps({
    name.removeprefix("nightclerk_"): {
        "sound": not d.catchup and d.max_active_runs == 1 and "failed" in d.doc_md,
        "unguarded": [t.task_id for t in d.tasks if not (t.execution_timeout and t.on_failure_callback)],
        "pools": {t.task_id: t.pool for t in d.tasks if t.pool != "default_pool"},
        "schedule": repr(d.timetable),
    }
    for name, d in bag.dags.items()
}))
"""


@pytest.fixture(scope="module")
def airflow(tmp_path_factory):
    local = LocalAirflow(Workspace(tmp_path_factory.mktemp("home")))
    local.prepare()
    return local


def test_every_exported_dag_has_a_runbook_timeouts_and_a_failure_notice(airflow, tmp_path):
    _, pools = local_airflow.export(tmp_path)
    command = [sys.executable, "-c", DESCRIBE, tmp_path]
    output = subprocess.run(
        command, env=airflow.environment, stdout=subprocess.PIPE, text=True, check=True
    ).stdout
    dags = json.loads(output.splitlines()[-1])
    assert set(dags) == {"ingest", "index", "ask", "answer", "recall", "train", "maintain"}
    assert all(dag["sound"] and set(dag["unguarded"]) <= {"show_failure"} for dag in dags.values())
    (pool,) = json.loads(pools.read_text())
    assert dags["train"]["pools"] | dags["answer"]["pools"] == {"train": pool, "answer": pool}
    assert "0 * * * *" in dags["index"]["schedule"]
    assert all("nightclerk_corpus" in dags[name]["schedule"] for name in ("index", "recall"))


def test_a_failed_task_fails_the_run_and_tells_the_operator(airflow):
    with pytest.raises(JobFailed, match="nightclerk_ask"):
        airflow.run("nightclerk_ask", question="--help", forum="Narnia")
    assert "unknown jurisdiction" in airflow.log.read_text()
    (notice,) = (airflow.folder.parent / "outbox" / "operator").iterdir()
    assert "from_form of nightclerk_ask failed" in notice.read_text()
