"""An Airflow that lives inside the workspace, and the DAG files for a firm's own."""

import json
import logging
import os
import shutil
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Callable
from importlib.resources import files
from pathlib import Path

from jobs.workspace import Workspace
from law.errors import BadInput, JobFailed

log = logging.getLogger("nightclerk")

DAGS = Path(str(files("dags")))
_LOOPBACK = "127.0.0.1"
# The scheduler's log server would listen on every address, and the logs are on this disk anyway.
_SERVICES = (["api-server"], ["dag-processor"], ["scheduler", "--skip-serve-logs"])


def export(folder: Path) -> list[Path]:
    folder.mkdir(parents=True, exist_ok=True)
    return [Path(shutil.copy(DAGS / name, folder)) for name in ("nightclerk_dags.py", "pools.json")]


class LocalAirflow:
    def __init__(self, workspace: Workspace, port: int = 8080) -> None:
        self._workspace, self._port = workspace, port
        self.folder = workspace.home / "airflow"
        self.log, self.url = self.folder / "airflow.log", f"http://{_LOOPBACK}:{port}"
        self.passwords = self.folder / "passwords.json"
        settings = {
            "CORE__DAGS_FOLDER": str(DAGS),
            "CORE__LOAD_EXAMPLES": "false",
            "CORE__DAGS_ARE_PAUSED_AT_CREATION": "false",
            "CORE__PARALLELISM": "3",
            "CORE__EXECUTION_API_SERVER_URL": f"{self.url}/execution/",
            "CORE__SIMPLE_AUTH_MANAGER_PASSWORDS_FILE": str(self.passwords),
            "API__HOST": _LOOPBACK,
            "API__PORT": str(port),
            "API__BASE_URL": self.url,
            "DATABASE__SQL_ALCHEMY_CONN": workspace.settings.airflow.database,
        }
        # A firm's own Airflow settings must not lead this one to its database.
        self.environment = {n: v for n, v in os.environ.items() if not n.startswith("AIRFLOW")}
        self.environment |= {f"AIRFLOW__{name}": value for name, value in settings.items() if value}
        self.environment |= {
            "AIRFLOW_HOME": str(self.folder),
            "NIGHTCLERK_HOME": str(workspace.home),
            "NIGHTCLERK_COMMAND": str(Path(sys.executable).with_name("nightclerk")),
            "no_proxy": ",".join(filter(None, [os.environ.get("no_proxy"), _LOOPBACK])),
        }

    def prepare(self) -> None:
        self._workspace.create()
        for folder in (self.folder, self._workspace.inbox, self._workspace.library.drop):
            folder.mkdir(mode=0o700, exist_ok=True)
        self.command("db", "migrate")

    def run(self, dag_id: str, **params: str) -> None:
        """One run, with no scheduler and no port."""
        self.command("dags", "test", dag_id, "--conf", json.dumps(params))

    def serve(self, when_ready: Callable[[], None]) -> None:
        """Until it is interrupted, or one of its services dies."""
        if self._is_listening():
            raise BadInput(f"the port {self._port} is in use; give --port another")
        self.prepare()
        self.command("pools", "import", str(DAGS / "pools.json"))
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        services, ready = [self._start(*arguments) for arguments in _SERVICES], False
        try:
            while all(service.poll() is None for service in services):
                if not ready and (ready := self._is_listening()):
                    when_ready()
                time.sleep(1)
            raise JobFailed(f"an Airflow service stopped; see {self.log}")
        finally:
            for stop in (subprocess.Popen.terminate, subprocess.Popen.wait):
                for service in reversed(services):
                    stop(service)

    def command(self, *arguments: str) -> None:
        if self._start(*arguments).wait():
            raise JobFailed(f"`airflow {' '.join(arguments[:3])}` failed; see {self.log}")

    def _start(self, *arguments: str) -> subprocess.Popen[bytes]:
        with self.log.open("a") as written:
            command = [sys.executable, "-m", "airflow", *arguments]
            return subprocess.Popen(command, env=self.environment, stdout=written, stderr=written)

    def _is_listening(self) -> bool:
        with socket.socket() as probe:
            return probe.connect_ex((_LOOPBACK, self._port)) == 0
