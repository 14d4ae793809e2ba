"""A generation is one Lucene index and one view of Milvus, built apart and published together.

It is live once its row is in `index_generations`; until then nobody reads its folder.
"""

import fcntl
import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from indexes import lucene, milvus
from indexes.entries import Filter
from lake.rows import IndexGeneration
from lake.scope import Scope
from lake.tables import INDEX_GENERATIONS
from law.records import Passage, Record

_REWRITTEN_IN_PLACE = ("LOCK", "write.lock", ".json", ".prev", ".arrow")


class MilvusSettings(Record):
    uri: str = ""
    """A Milvus server. Empty means Milvus Lite, inside the workspace."""
    token: str = ""
    """The server's login."""


class Contents(Record):
    collection: str
    dimensions: int
    documents: list[str] = []
    realms: list[str] = []
    milvus_uri: str = ""


@dataclass
class Generation:
    """An open generation."""

    contents: Contents
    lexical: lucene.Reader
    dense: milvus.Collection

    def nearest(self, vector: milvus.Vectors, within: Filter, limit: int) -> list[Passage]:
        ids = self.dense.search(vector, within, self.contents.realms, limit)
        passages = self.lexical.passages(ids)
        return [passages[passage_id] for passage_id in ids]


def live(scope: Scope) -> IndexGeneration | None:
    return max(INDEX_GENERATIONS.read(scope), key=lambda row: row.generation, default=None)


def folder(scope: Scope, number: int) -> Path:
    return scope.root / "indexes" / f"{number:06d}"


def contents(scope: Scope, number: int) -> Contents:
    return Contents.model_validate_json((folder(scope, number) / "contents.json").read_bytes())


def is_usable(scope: Scope, row: IndexGeneration, embedder: str, settings: MilvusSettings) -> bool:
    """False after a change of model or server, or the loss of the folder: all is then rebuilt."""
    return (
        row.embedder == embedder
        and folder(scope, row.generation).exists()
        and contents(scope, row.generation).milvus_uri == settings.uri
    )


def collection(
    held: Contents, number: int, lite: Path, settings: MilvusSettings
) -> milvus.Collection:
    return milvus.Collection(held.milvus_uri or lite, held.collection, number, settings.token)


def clone(source: Path, target: Path) -> None:
    """Both engines write a data file once, so a hard link is as good as a copy of one."""

    def link(old: str, new: str) -> None:
        (shutil.copy if old.endswith(_REWRITTEN_IN_PLACE) else os.link)(old, new)

    shutil.copytree(source, target, copy_function=link)


@contextmanager
def opened(scope: Scope, number: int, settings: MilvusSettings) -> Iterator[Generation]:
    path = folder(scope, number)
    with ExitStack() as stack:
        fcntl.flock(stack.enter_context((path / "contents.json").open()), fcntl.LOCK_SH)
        held = contents(scope, number)
        # Milvus Lite admits one process to a folder, so each reader gets a folder of its own.
        lite = Path(stack.enter_context(tempfile.TemporaryDirectory(dir=path))) / "milvus.db"
        if not held.milvus_uri:
            clone(path / "milvus.db", lite)
        lexical = stack.enter_context(closing(lucene.Reader(path / "lucene", held.realms)))
        dense = stack.enter_context(closing(collection(held, number, lite, settings)))
        yield Generation(held, lexical, dense)


def prune(scope: Scope, keep_from: int) -> int:
    """Removes the generations before `keep_from` that nobody is reading. Returns the oldest left."""
    oldest = keep_from
    for path in (scope.root / "indexes").glob("[0-9]*"):
        if int(path.name) < keep_from:
            with (path / "contents.json").open("a") as guard:
                try:
                    fcntl.flock(guard, fcntl.LOCK_EX | fcntl.LOCK_NB)
                except BlockingIOError:
                    oldest = min(oldest, int(path.name))
                else:
                    shutil.rmtree(path)
    return oldest
