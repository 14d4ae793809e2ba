"""An adapter's folder: what goes in before training, and what is left after."""

import json
import os
import shutil
from collections.abc import Sequence
from pathlib import Path

from jobs.training.examples import Example
from lake.files import write_whole
from law.draft import POINT
from models import prompt
from models.chat import Chat
from models.recipe import STAGES, UNSCORED, Recipe

_ID_LENGTH = len("[cite_00]")


def prepare(
    folder: Path, recipe: Recipe, chat: Chat, text: Sequence[list[int]], examples: Sequence[Example]
) -> None:
    """Checkpoints survive only if the recipe and the data are what they were."""
    stages = [{"input_ids": t, "labels": t} for t in text], [_taught(chat, e) for e in examples]
    files = {f"{name}.json": json.dumps(rows) for name, rows in zip(STAGES, stages, strict=True)}
    files["recipe.json"] = recipe.model_dump_json()
    if not all((folder / n).exists() and (folder / n).read_text() == t for n, t in files.items()):
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True)
        for name, content in files.items():
            write_whole(folder / name, content)


def _taught(chat: Chat, example: Example) -> dict[str, list[int]]:
    """The loss falls on the choice of source and on the point. The grammar forces the rest."""
    asked = chat.tokens(chat.prompt(prompt.reading(example.question, example.evidence)))
    answer = chat.tokenizer(example.answer, add_special_tokens=False, return_offsets_mapping=True)
    point = example.answer.find(f"\n{POINT}") + len(POINT) + 1 if POINT in example.answer else 0
    labels = [
        token if start < _ID_LENGTH or end > point else UNSCORED
        for token, (start, end) in zip(answer.input_ids, answer.offset_mapping, strict=True)
    ]
    return {"input_ids": asked + answer.input_ids, "labels": [UNSCORED] * len(asked) + labels}


def plot_losses(folder: Path) -> None:
    os.environ.setdefault("MPLCONFIGDIR", str(folder / "checkpoints"))
    from matplotlib.figure import Figure

    figure = Figure(figsize=(9, 3.2), layout="constrained")
    losses = json.loads((folder / "losses.json").read_bytes())
    for axes, stage in zip(figure.subplots(1, len(STAGES)), STAGES, strict=True):
        axes.plot(*zip(*losses[stage], strict=True), linewidth=1)
        axes.set(title=stage, xlabel="step", ylabel="loss", ylim=(0, None))
    figure.savefig(folder / "loss.png", dpi=110)


def clear(folder: Path) -> None:
    shutil.rmtree(folder / "checkpoints", ignore_errors=True)
    for stage in STAGES:
        (folder / f"{stage}.json").unlink(missing_ok=True)
