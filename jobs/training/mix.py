"""The running text for continued pretraining, in fixed shares of its tokens."""

import hashlib
import random
from collections.abc import Callable, Iterable, Iterator
from itertools import batched
from pathlib import Path

from jobs.ingest import formats
from jobs.training.public_law import PublicLaw
from jobs.workspace import Workspace
from lake.tables import SOURCES
from law.errors import BadInput
from law.records import Record

SHARES = {"enactments": 0.40, "cases": 0.40, "contracts": 0.15, "replay": 0.05}
_TOKENS_IN_A_SEQUENCE = 256
# So that a small budget is spread over many documents.
_SPREAD_OVER = 40


class Mix(Record):
    tokens: dict[str, int]
    shares: dict[str, float]
    short: list[str]
    """The sources that had less than their share."""


def files(workspace: Workspace, folder: Path) -> list[Path]:
    """Refuses a folder that holds any matter's file, by its place or by its bytes."""
    found = sorted(p for p in folder.rglob("*") if p.is_file() and not p.name.startswith("."))
    clients = {d for s in workspace.scopes()[1:] for d in SOURCES.column(s, "content_digest")}
    for path in found:
        with path.open("rb") as file:
            known = hashlib.file_digest(file, "sha256").hexdigest() in clients
        if known or path.resolve().is_relative_to((workspace.home / "matters").resolve()):
            raise BadInput(f"{folder} holds a file of a client's matter; train on public text only")
    return found


def build(
    law: PublicLaw,
    contracts: list[Path],
    replay: list[Path],
    tokenize: Callable[[str], list[int]],
    budget: int,
    seed: int,
) -> tuple[list[list[int]], Mix]:
    texts = {
        "enactments": _of_library(law, False, seed),
        "cases": _of_library(law, True, seed),
        "contracts": _of_files(contracts, seed),
        "replay": _of_files(replay, seed),
    }
    wanted = {name: round(budget * share) for name, share in SHARES.items()}
    taken = {name: _take(texts[name], tokenize, wanted[name]) for name in SHARES}
    if not taken["replay"]:
        raise BadInput("the replay folder has no text that can be read; add TXT, HTML or PDF files")
    counts = {name: len(tokens) for name, tokens in taken.items()}
    sequences = [
        list(s) for t in taken.values() for s in batched(t, _TOKENS_IN_A_SEQUENCE) if s[1:]
    ]
    return sequences, Mix(
        tokens=counts,
        shares={name: round(count / sum(counts.values()), 3) for name, count in counts.items()},
        short=[name for name in SHARES if counts[name] < wanted[name]],
    )


def _take(texts: Iterable[str], tokenize: Callable[[str], list[int]], wanted: int) -> list[int]:
    most, firsts, rests = max(_TOKENS_IN_A_SEQUENCE, wanted // _SPREAD_OVER), [], list[int]()
    for text in texts:
        tokens = tokenize(f"{text}\n\n")
        firsts += tokens[:most]
        rests += tokens[most : most + wanted - len(rests)]
        if len(firsts) >= wanted:
            break
    return (firsts + rests)[:wanted]


def _of_library(law: PublicLaw, cases: bool, seed: int) -> Iterator[str]:
    for _, passages in law.shuffled(cases, seed):
        own = [p.text for p in passages if p.part in ("majority", "body") and not p.footnote]
        if own:
            yield " ".join(" ".join(own).split())


def _of_files(paths: list[Path], seed: int) -> Iterator[str]:
    for path in random.Random(seed).sample(paths, len(paths)):
        try:
            for found in formats.read(path):
                if found.blocks:
                    yield "\n".join(block.text for block in found.blocks)
        except BadInput:
            continue  # the mix that is reported shows what was read
