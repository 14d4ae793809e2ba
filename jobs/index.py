"""The `index` job. With nothing to do it starts no JVM and loads no model."""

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
        if live and build.can_extend(
            scope, live, settings.models.embedder, workspace.milvus(scope)
        ):
            held = generations.contents(scope, live.generation).documents
            if set(held) == {document.id for document in documents}:
                return None
        setup.use_java()
        return build.build(
            scope, documents, version, Embedder(settings.models.embedder), workspace.milvus(scope)
        )
