"""Only models that have passed `eval` in this workspace, or the defaults, write memos."""

from jobs.settings import Settings
from jobs.workspace import Workspace
from lake.table import literal
from lake.tables import EVALUATIONS
from law.errors import BadInput
from law.records import digest
from models import prompt, store

STANDING_SET = "standing set"


def setup_of(settings: Settings) -> str:
    """Changes with any model's version, the prompt, the server, or HyDE."""
    versions = [store.version(name) for name in settings.models.model_dump().values()]
    return digest(versions, prompt.restating([]), settings.answer.hyde, settings.server.url)


def require(workspace: Workspace) -> None:
    settings, shipped = workspace.settings, Settings()
    changed = settings.models != shipped.models or settings.answer.hyde or settings.server.url
    if workspace.fictional or not changed:
        return
    runs = EVALUATIONS.read(
        workspace.library,
        f"file = {literal(STANDING_SET)} AND setup = {literal(setup_of(settings))}",
    )
    if not runs or not max(runs, key=lambda run: run.evaluated_at).passed:
        raise BadInput(
            "the models or the server in nightclerk.toml have not passed the gate; run "
            "`nightclerk eval`, or "
            "restore the defaults"
        )
