"""The client, against a local stand-in that makes each fault, and against llama.cpp's real server."""

import json
import shutil
import subprocess
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

from law.errors import JobFailed
from models import grammar, prompt, store
from models.chat import Chat
from models.engine import Request
from models.server import Server
from nightclerk import Nightclerk
from quality import verifier
from tests import gguf_export, servers
from tests.models.test_grammar import AWKWARD, evidence_of

LANTERN = "Must a harbor inspector obtain a warrant before opening a sealed cargo lantern?"
EVIDENCE = evidence_of([["We hold that a ferry is liable for lost baggage."]])
REQUEST = Request(prompt.restating(EVIDENCE), grammar.for_evidence(EVIDENCE))


class StandIn(BaseHTTPRequestHandler):
    def do_GET(self):
        self.reply(200, {"data": [{"id": "served"}]})

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.seen.append(body)
        fault = self.server.faults.pop(0) if self.server.faults else 200
        if fault == "slow":
            time.sleep(0.5)
        elif isinstance(fault, threading.Barrier):
            fault.wait(10)
        choices = [{"text": "See Smith v. Jones, 1 U.S. 1.", "finish_reason": "stop"}] * (
            fault != "empty"
        )
        self.reply(fault if isinstance(fault, int) else 200, {"choices": choices, "echo": body})

    def reply(self, status, body):
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Retry-After-Ms", "1")
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())


@pytest.fixture
def stand_in():
    with servers.serving(ThreadingHTTPServer(("127.0.0.1", 0), StandIn)) as server:
        server.seen, server.faults, server.url = [], [], f"http://127.0.0.1:{server.server_port}/v1"
        yield server


def client(models, url, **settings):
    chosen = store.ServerSettings(**{"url": url, "model": "served"} | settings)
    return Server(Chat.load(models.generator), models.generator, chosen)


def through(clerk, url):
    with (clerk.workspace.home / "nightclerk.toml").open("a") as settings:
        settings.write(f'[server]\nurl = "{url}"\nmodel = "served"\n')
    return Nightclerk(clerk.workspace.home)


def test_a_server_that_ignores_the_grammar_yields_refusals_and_each_matter_has_its_salt(
    clerk, stand_in
):
    clerk = through(clerk, stand_in.url)
    for matter in ("alpha", "beta"):
        clerk.create_matter(matter)
        clerk.set_access(matter, "ada", granted=True)
    for matter in (None, "alpha", "beta", "alpha"):
        clerk.ask(LANTERN, forum="us.ca9", matter=matter, user="ada")
    memos = clerk.answer()
    assert {memo.refusal.reason for memo in memos} == {"draft_outside_grammar"}
    assert not any("Smith" in memo.model_dump_json() for memo in memos)
    salts = [body["cache_salt"] for body in stand_in.seen]
    assert len(set(salts)) == 3 and salts[1] == salts[3] and min(map(len, salts)) > 40
    assert stand_in.seen[0]["structured_outputs"]["grammar"].startswith("root ::=")


def test_requests_run_at_once(models, stand_in):
    stand_in.faults += [threading.Barrier(4)] * 4
    assert len(client(models, stand_in.url, retries=0).drafts([REQUEST] * 4)) == 4


def test_a_passing_fault_is_retried(models, stand_in):
    stand_in.faults += [429, 503, "slow"]
    assert client(models, stand_in.url, timeout=0.2).drafts([REQUEST])[0].finished
    assert len(stand_in.seen) == 4


@pytest.mark.parametrize(("faults", "tries"), [([500] * 9, 4), ([400], 1), (["empty"], 1)])
def test_a_lasting_fault_is_an_outage_that_repeats_no_prompt(models, stand_in, faults, tries):
    stand_in.faults += faults
    with pytest.raises(ConnectionError, match="stay queued") as outage:
        client(models, stand_in.url).drafts([REQUEST])
    assert ("ferry" in str(outage.value), len(stand_in.seen)) == (False, tries)


def test_an_adapter_goes_by_name_and_is_never_silently_left_out(models, stand_in):
    adapted = Request(REQUEST.messages, REQUEST.grammar, Path("/adapters/general-2"))
    client(models, stand_in.url).drafts([adapted])
    assert [body.get("lora_name") or body["model"] for body in stand_in.seen] == ["general-2"] * 2
    stand_in.faults.append(404)
    with pytest.raises(JobFailed, match="--lora-modules general-2="):
        client(models, stand_in.url).drafts([adapted])
    with pytest.raises(JobFailed, match="does not serve"):
        client(models, stand_in.url, model="other").drafts([REQUEST])


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("llama-server"), reason="llama.cpp is not installed")
def test_a_real_server_keeps_to_the_same_grammar(clerk, models, tmp_path):
    port, weights = (
        servers.free_port(),
        gguf_export.write(store.locate(models.generator), tmp_path / "m.gguf"),
    )
    command = [
        "llama-server",
        "-m",
        weights,
        "--host",
        "127.0.0.1",
        "--port",
        port,
        "--alias",
        "served",
        "--parallel",
        4,
        "-c",
        8192,
    ]
    with servers.running(command, f"http://127.0.0.1:{port}/health", stderr=subprocess.DEVNULL):
        url, awkward = (
            f"http://127.0.0.1:{port}/v1",
            [evidence_of([[f"The {mark} rule holds."]]) for mark in AWKWARD],
        )
        drafts = client(models, url).drafts(
            [Request(prompt.restating(e), grammar.for_evidence(e)) for e in awkward]
        )
        assert not any(
            verifier.check_form(d, e).outside_grammar for d, e in zip(drafts, awkward, strict=True)
        )
        clerk = through(clerk, url)
        clerk.ask(LANTERN, forum="us.ca9")
        (memo,) = clerk.answer()
    assert (memo.status, memo.conclusion) == ("answered", "yes")
    (written,) = clerk.sql("SELECT draft FROM drafts")
    assert "harbor inspector must obtain" in written["draft"].partition("Point: ")[2]
