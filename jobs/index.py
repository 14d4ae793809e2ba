"""The `index` job. With nothing to do it starts no JVM and loads no model."""

from contextlib import ExitStack

from indexes import build, generations
from jobs import gate, setup
from jobs.workspace import Workspace
from lake.rows import IndexGeneration
from lake.scope import Scope
from lake.tables import CURRENT, DOCUMENTS
from models.embedder import Embedder


def index(workspace: Workspace, scope: Scope) -> IndexGeneration | None:
    """The generation published, or None if the live one already matches the tables."""
    settings = workspace.settings
    if DOCUMENTS.version(scope) < 0:
        return None
    with scope.lock("index"):
        with scope.lock("corpus"):
            gate.check(scope)
            version, documents = DOCUMENTS.version(scope), DOCUMENTS.read(scope, CURRENT)
        live = generations.live(scope)
        if live is None and not documents:
            return None
        if live and generations.is_usable(
            scope, live, settings.models.embedder, workspace.milvus(scope)
        ):
            held = generations.contents(scope, live.generation).documents
            if set(held) == {document.id for document in documents}:
                return None
        setup.use_java()
        with ExitStack() as stack:
            embedder = Embedder(settings.models.embedder)
            if not workspace.spark(scope).is_local:
                from jobs.cluster_embedder import ClusterEmbedder

                embedder = ClusterEmbedder(workspace, stack)
            return build.build(scope, documents, version, embedder, workspace.milvus(scope))
