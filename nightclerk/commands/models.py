"""Commands that measure and train the models."""

import json
from argparse import Namespace
from pathlib import Path

from law.errors import JobFailed
from nightclerk.api import Nightclerk
from nightclerk.commands import IN_MATTER, arg, command
from nightclerk.output import Output


@command(
    "eval",
    arg("files", nargs="*", type=Path, metavar="FILE"),
    arg("--out", type=Path, metavar="DIR", help="write the memos here, as JSON"),
    *IN_MATTER,
)
def eval_(clerk: Nightclerk, args: Namespace, out: Output) -> None:
    """Score label files or, given none, the standing set that a new model must pass."""
    for result in clerk.evaluate(*args.files, matter=args.matter, user=args.user, out=args.out):
        metrics = json.loads(result.metrics)
        verdict = (
            "within the gate's bounds"
            if result.passed
            else f"outside the gate's bounds: {', '.join(result.broken)}"
        )
        lines = [
            f"{result.file}: {result.rows} rows, {verdict}",
            *(f"  {name}: {value}" for name, value in metrics.items()),
        ]
        out.show(
            result.model_dump(include={"file", "rows", "passed", "broken"}) | metrics,
            "\n".join(lines),
        )
        if not result.passed and not (args.files and result.rows):
            raise JobFailed(f"the gate failed: {', '.join(result.broken)}")
