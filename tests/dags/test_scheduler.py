"""A whole night under the real scheduler: on PostgreSQL where it is installed, or else on SQLite."""

import contextlib
import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import httpx
import psutil
import pytest

from nightclerk import Nightclerk
from nightclerk.demo import SAMPLE
from tests import servers
from tests.office.test_recall import LANTERN, NEW_LAW


@pytest.fixture
def database():
    if not shutil.which("initdb"):
        yield ""
        return
    user = {"user": "nobody"} if os.geteuid() == 0 else {}  # PostgreSQL will not run as root
    with tempfile.TemporaryDirectory() as folder:
        Path(folder).chmod(0o777)
        data, port = f"{folder}/data", servers.free_port()
        subprocess.run(
            ["initdb", "-D", data, "-U", "airflow", "-E", "UTF8"], cwd=folder, check=True, **user
        )
        with servers.running(
            ["postgres", "-D", data, "-h", "127.0.0.1", "-p", port, "-k", ""],
            port,
            cwd=folder,
            **user,
        ):
            yield f"postgresql+psycopg://airflow@127.0.0.1:{port}/postgres"


class Api:
    def __init__(self, url, passwords):
        login = {"username": "admin", "password": json.loads(passwords.read_text())["admin"]}
        self.client = httpx.Client(base_url=url, trust_env=False, timeout=60)
        assert self.client.get("/api/v2/dags").status_code in (401, 403)
        self.client.headers["Authorization"] = (
            f"Bearer {self.client.post('/auth/token', json=login).json()['access_token']}"
        )

    def runs(self, dag):
        return self.client.get(f"/api/v2/dags/nightclerk_{dag}/dagRuns").json().get("dag_runs", [])

    def run(self, dag, **conf):
        def trigger():
            return self.client.post(
                f"/api/v2/dags/nightclerk_{dag}/dagRuns", json={"logical_date": None, "conf": conf}
            ).is_success

        servers.wait_for(trigger)
        self.settle()

    def settle(self):
        def is_quiet():
            states = [
                run["state"] for run in self.client.get("/api/v2/dags/~/dagRuns").json()["dag_runs"]
            ]
            assert "failed" not in states
            return set(states) == {"success"}

        servers.wait_for(is_quiet, 600)


@pytest.mark.slow
def test_a_dropped_spreadsheet_becomes_delivered_memos_and_then_a_recall_notice(
    new_clerk, database, tmp_path
):
    home, port = new_clerk().workspace.home, servers.free_port()
    with (home / "nightclerk.toml").open("a") as settings:
        settings.write(f'[airflow]\ndatabase = "{database}"\n')
    clerk = Nightclerk(home)
    clerk.create_matter("alpha")
    clerk.set_access("alpha", "ada", granted=True)
    (home / "matters" / "alpha" / "drop" / "zanzibar.txt").write_text(
        "The tenant shall paint the zanzibar lighthouse purple."
    )
    (home / "matters" / "alpha" / "drop" / "zanzibar.pdf").write_text("broken")
    shutil.copytree(SAMPLE / "law", home / "drop")
    command = [sys.executable, "-m", "nightclerk", "airflow", "--port", port, "--home", home]
    with servers.running(command, f"http://127.0.0.1:{port}/api/v2/version") as process:
        api = Api(f"http://127.0.0.1:{port}", home / "airflow" / "passwords.json")
        api.run("ingest")
        servers.wait_for(
            lambda: any(run["run_type"] == "asset_triggered" for run in api.runs("index"))
        )
        api.settle()
        assert [(scope.generation, scope.unindexed) for scope in clerk.status().scopes] == [
            (1, 0)
        ] * 2

        api.run("ask", question=LANTERN, forum="9th Cir.", user="bob")
        rows = [
            f"{LANTERN},9th Cir.,,ada",
            "What must the tenant paint at zanzibar?,,alpha,ada",
            "Why?,Narnia,,ada",
        ]
        (home / "inbox" / "monday.csv").write_text("\n".join(["question,forum,matter,user", *rows]))
        api.run("answer")
        delivered = sorted(
            str(path.parent.relative_to(home)) for path in home.rglob("authors/*/*.docx")
        )
        assert delivered == [
            "matters/alpha/outbox/authors/ada",
            "outbox/authors/ada",
            "outbox/authors/bob",
        ]
        assert "Narnia" in (home / "inbox" / "returned" / "monday.csv").read_text()

        (home / "drop" / "new.jsonl").write_text(json.dumps(NEW_LAW[0]))
        api.run("ingest")
        servers.wait_for(lambda: list(home.glob("outbox/authors/bob/RECALL*")), 300)
        for dag in ("train", "maintain"):
            api.run(dag)

        family = psutil.Process(process.pid).children(recursive=True)
        listening = set()
        for member in family:
            with contextlib.suppress(psutil.NoSuchProcess):
                listening |= {c.laddr.ip for c in member.net_connections() if c.status == "LISTEN"}
        assert listening == {"127.0.0.1"}
        xcoms = api.client.get("/api/v2/dags/~/dagRuns/~/taskInstances/~/xcomEntries").json()[
            "xcom_entries"
        ]
        assert {entry["task_id"] for entry in xcoms} == {"scopes_with"}
    assert not any(
        b"zanzibar" in path.read_bytes() for path in (home / "airflow").rglob("*") if path.is_file()
    )
    assert not (home / "outbox" / "operator").exists()
