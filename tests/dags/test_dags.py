"""Real Airflow, in its own process."""

import json
import subprocess
import sys

import pytest

from law.errors import JobFailed
from nightclerk.local_airflow import LocalAirflow

DESCRIBE = """
import json
from airflow.dag_processing.dagbag import DagBag
bag = DagBag()
assert not bag.import_errors, bag.import_errors
print(json.dumps({name: [d.schedule, d.catchup, d.max_active_runs, bool(d.doc_md)] for name, d in bag.dags.items()}))
"""


@pytest.fixture(scope="module")
def airflow(tmp_path_factory):
    local = LocalAirflow(tmp_path_factory.mktemp("home"))
    local.prepare()
    return local


def test_every_dag_loads_with_a_runbook_and_never_overlaps_itself(airflow):
    environment = airflow.environment
    output = subprocess.run(
        [sys.executable, "-c", DESCRIBE],
        env=environment,
        capture_output=True,
        text=True,
        check=True,
    ).stdout
    dags = json.loads(output.splitlines()[-1])
    assert dags["nightclerk_index"][0] == "@hourly"
    assert [settings[1:] for settings in dags.values()] == [[False, 1, True]] * 3


def test_a_failed_task_fails_the_run(airflow, tmp_path):
    with pytest.raises(JobFailed, match="nightclerk_ingest"):
        airflow.run("nightclerk_ingest", folder=str(tmp_path / "absent"))
