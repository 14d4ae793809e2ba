"""Trains a candidate, or takes one trained elsewhere, and promotes it if it wins the contest."""

import json
import logging
import shutil
from collections import Counter
from collections.abc import Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from jobs.evaluation.examiner import Examiner
from jobs.evaluation.standing_set import StandingSet
from jobs.research import shelves
from jobs.training import examples, mix, registry
from jobs.training.examples import Example
from jobs.training.public_law import PublicLaw
from jobs.workspace import Workspace
from lake.rows import Adapter
from lake.tables import ADAPTERS, DOCUMENTS
from law.errors import BadInput
from models import store
from models.recipe import Recipe

log = logging.getLogger("nightclerk")

_HELD_OUT = 64
_FEWEST_EXAMPLES = 4
_ADAPTER_FILES = (registry.WEIGHTS, "adapter_config.json")


def train(
    workspace: Workspace, jurisdiction: str | None, force: bool, trained: Path | None
) -> Adapter | None:
    """None where the corpus has not changed enough since the last candidate."""
    settings, library = workspace.settings.train, workspace.library
    if trained and not all((trained / name).is_file() for name in _ADAPTER_FILES):
        raise BadInput(f"{trained} is not a LoRA adapter: it needs {' and '.join(_ADAPTER_FILES)}")
    if not trained and not mix.files(workspace, workspace.home / settings.replay):
        raise BadInput(
            f"training needs general English to replay; put some books in "
            f"{workspace.home / settings.replay} (see docs/models.md)"
        )
    with library.lock("train"), shelves.opened(workspace) as opened:
        earlier = [row for row in registry.history(workspace) if row.jurisdiction == jurisdiction]
        if earlier and not (force or trained):
            before, now = earlier[-1].passages, PublicLaw(library, jurisdiction, []).passages
            if abs(now - before) < settings.least_change * before:
                return None
        opened.require(None)
        version, rows = DOCUMENTS.version(library), StandingSet(workspace).questions()
        law = PublicLaw(library, jurisdiction, rows + StandingSet.failures(workspace))
        taught, held_out = examples.build(law, settings.examples, _HELD_OUT, settings.seed)
        number = len(set(ADAPTERS.column(library, "name"))) + 1
        folder = registry.folder(workspace, f"{jurisdiction or 'general'}-{number}")
        recipe = _copied(trained, folder) if trained else _trained(workspace, law, taught, folder)

        from jobs.training import contest, workbench

        log.info("Measuring %s against what is live", folder.name)
        scores, live_scores, reasons = contest.hold(
            Examiner(opened), rows, held_out, folder, jurisdiction
        )
        row = Adapter(
            name=folder.name,
            jurisdiction=jurisdiction,
            base=store.version(workspace.settings.models.generator),
            status="rejected" if reasons else "promoted",
            reasons=reasons,
            documents_version=version,
            passages=law.passages,
            recipe=json.dumps(recipe),
            scores=json.dumps(scores),
            live_scores=json.dumps(live_scores),
            weights_digest=registry.weights_digest(folder),
            recorded_at=datetime.now(UTC),
        )
        ADAPTERS.append(library, [row])
        workbench.clear(folder)
        return row


def _copied(trained: Path, folder: Path) -> dict[str, Any]:
    folder.mkdir(parents=True, exist_ok=True)
    for name in _ADAPTER_FILES:
        shutil.copyfile(trained / name, folder / name)
    return {"copied_from": str(trained.absolute())}


def _trained(
    workspace: Workspace, law: PublicLaw, taught: Sequence[Example], folder: Path
) -> dict[str, Any]:
    if len(taught) < _FEWEST_EXAMPLES:
        raise BadInput(f"the library gives only {len(taught)} examples; ingest more law first")
    from jobs.training import workbench
    from models import lora
    from models.chat import Chat

    settings, base = workspace.settings.train, workspace.settings.models.generator
    recipe = Recipe(base=base, **settings.model_dump(include=set(Recipe.model_fields)))
    chat = Chat.load(base)
    contracts, replay = (
        mix.files(workspace, workspace.home / name)
        for name in (settings.contracts, settings.replay)
    )
    text, got = mix.build(law, contracts, replay, chat.tokens, settings.tokens, settings.seed)
    log.info("Token mix: %s", ", ".join(f"{name} {s:.0%}" for name, s in got.shares.items()))
    for name in got.short:
        log.info("The source %r is short: it gave %d tokens", name, got.tokens[name])
    workbench.prepare(folder, recipe, chat, text, taught)
    if not (folder / "loss.png").exists():
        lora.launch(folder)
        workbench.plot_losses(folder)
    kinds = Counter(example.kind for example in taught)
    return recipe.model_dump() | {
        "mix": got.model_dump(),
        "examples": kinds,
        "kept_out": law.kept_out,
    }
