"""Builds the next generation from the live one, checks it, and publishes it."""

import secrets
import shutil
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from datetime import UTC, datetime
from itertools import batched
from typing import Protocol

from tqdm import tqdm

from indexes import generations, lucene
from indexes.entries import Entry, Filter, realm
from indexes.generations import Contents, MilvusSettings
from indexes.milvus import Vectors
from indexes.vector_cache import Embedder, VectorCache
from lake.rows import IndexGeneration
from lake.schema import from_arrow
from lake.scope import Scope
from lake.table import one_of
from lake.tables import INDEX_GENERATIONS, PASSAGES
from law.errors import JobFailed
from law.records import Document, Passage

_MOST_IDS_IN_A_PREDICATE = 2000


class SizedEmbedder(Embedder, Protocol):
    step: int

    @property
    def dimensions(self) -> int: ...


def build(
    scope: Scope,
    documents: Sequence[Document],
    version: int,
    embedder: SizedEmbedder,
    settings: MilvusSettings,
) -> IndexGeneration:
    """`documents` are the current rows at `version`. The caller holds the scope's index lock."""
    before = generations.live(scope)
    number = before.generation + 1 if before else 1
    path = generations.folder(scope, number)
    shutil.rmtree(path, ignore_errors=True)
    path.mkdir(parents=True)
    if before and generations.is_usable(scope, before, embedder.name, settings):
        old = generations.contents(scope, before.generation)
        for name in ["lucene"] if old.milvus_uri else ["lucene", "milvus.db"]:
            generations.clone(generations.folder(scope, before.generation) / name, path / name)
    else:
        name = f"nightclerk_{secrets.token_hex(8)}"
        old = Contents(collection=name, dimensions=embedder.dimensions, milvus_uri=settings.uri)

    held = set(old.documents)
    added = {document.id: document for document in documents if document.id not in held}
    removed = sorted(held - {document.id for document in documents})
    new = old.model_copy(
        update={
            "documents": [d.id for d in documents],
            "realms": sorted(set(map(realm, documents))),
        }
    )
    probe: tuple[Entry, Vectors] | None = None
    with (
        closing(lucene.Writer(path / "lucene")) as lexical,
        closing(generations.collection(new, number, path / "milvus.db", settings)) as dense,
        tqdm(
            desc="Indexing", unit=" passages", total=sum(d.passage_count for d in added.values()),
            mininterval=2,
        ) as progress,
    ):  # fmt: skip
        dense.begin(new.dimensions)
        lexical.remove(removed)
        dense.retire(removed)
        cache = VectorCache(scope, embedder)
        for entries in batched(_entries(scope, added), embedder.step):
            vectors = cache.vectors([entry.text for entry in entries])
            lexical.add(entries)
            dense.add(entries, vectors)
            probe = entries[-1], vectors[-1]
            progress.update(len(entries))
        lexical.commit()
        dense.finish(oldest_kept=generations.prune(scope, keep_from=number - 1))
    (path / "contents.json").write_text(new.model_dump_json())

    published = IndexGeneration(
        generation=number,
        documents_version=version,
        embedder=embedder.name,
        documents=len(documents),
        passages=sum(document.passage_count for document in documents),
        added=len(added),
        removed=len(removed),
        published_at=datetime.now(UTC),
    )
    _check(scope, published, settings, probe)
    INDEX_GENERATIONS.append(scope, [published])
    return published


def _entries(scope: Scope, documents: dict[str, Document]) -> Iterator[Entry]:
    few = len(documents) <= _MOST_IDS_IN_A_PREDICATE
    batches: Iterable[object] = PASSAGES.stream(
        scope, where=one_of("document_id", documents) if few else None
    )
    for batch in batches:
        for passage in from_arrow(batch, Passage):
            if passage.document_id in documents:
                yield Entry(documents[passage.document_id], passage)


def _check(
    scope: Scope,
    row: IndexGeneration,
    settings: MilvusSettings,
    probe: tuple[Entry, Vectors] | None,
) -> None:
    """Opens the generation as a reader would."""
    with generations.opened(scope, row.generation, settings) as generation:
        counts = generation.lexical.count(), generation.dense.count()
        if counts != (row.passages, row.passages):
            raise JobFailed(
                f"the tables hold {row.passages} passages, Lucene {counts[0]} and Milvus "
                f"{counts[1]}; the generation was not published"
            )
        if probe:
            entry, vector = probe
            within = Filter(entry.document.effective or row.published_at.date())
            if entry.document.in_force(within.as_of) and not generation.nearest(vector, within, 1):
                raise JobFailed("a passage's own vector finds nothing; nothing was published")
