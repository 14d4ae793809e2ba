"""The whole flow, through Airflow, in a network namespace that has only loopback."""

import ipaddress
import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

FLOW = """
set -e
ip link set lo up
nightclerk() { "$PYTHON" -m nightclerk "$@"; }
nightclerk demo --json > demo.jsonl
export NIGHTCLERK_HOME=$(tail -n 1 demo.jsonl | cut -d '"' -f 4)
nightclerk audit verify
nightclerk audit export 1-lantern --out out
nightclerk authority "9001 U.S. 101" --forum us.ca9
nightclerk sql "SELECT * FROM verdicts"
echo 'See 9001 U.S. 101.' > brief.txt
nightclerk check brief.txt --forum us.ca9 || test $? = 1
nightclerk recall
nightclerk maintain
"""


@pytest.fixture(scope="module")
def flow(new_clerk, namespaces, tmp_path_factory):
    if not (shutil.which("strace") and shutil.which("ip")):
        pytest.skip("strace and iproute2 are not installed")
    folder, home = tmp_path_factory.mktemp("flow"), new_clerk().workspace.home
    watch = [
        "strace",
        "-f",
        "--seccomp-bpf",
        "-qq",
        "-e",
        "trace=connect,bind,listen,sendto",
        "-e",
        "signal=none",
        "-o",
        "calls",
    ]
    variables = ["env", f"PYTHON={sys.executable}", f"NIGHTCLERK_HOME={home}"]
    subprocess.run(
        ["unshare", "-rn", *variables, *watch, "bash", "-c", FLOW], cwd=folder, check=True
    )
    assert not (home / "library" / "tables").exists()
    lines = [json.loads(line) for line in (folder / "demo.jsonl").read_text().splitlines()]
    yield lines, (folder / "calls").read_text().splitlines()
    shutil.rmtree(lines[-1]["workspace"])


def test_the_demo_ends_with_a_memo_a_refusal_and_the_files(flow):
    memo, refusal, where = flow[0]
    assert (memo["status"], refusal["status"]) == ("answered", "refused")
    assert memo["fictional"] and refusal["fictional"]
    assert len(list(Path(where["memos"]).glob("*.md"))) == 4


def test_nothing_tries_to_reach_or_listen_beyond_loopback(flow):
    addressed = [
        (call, found[1])
        for call in flow[1]
        if (found := re.search(r'(?:inet_addr\(|AF_INET6, )"([^"]+)"', call))
    ]
    assert any("bind(" in call for call, _ in addressed), "Spark and Milvus each open a port"
    beyond = [
        call
        for call, address in addressed
        if not ipaddress.ip_address(address.removeprefix("::ffff:")).is_loopback
    ]
    assert beyond == []
