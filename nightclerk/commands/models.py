"""Commands that measure and train the models."""

import json
from argparse import Namespace
from pathlib import Path

from law.errors import JobFailed
from nightclerk.api import Nightclerk
from nightclerk.commands import IN_MATTER, arg, command, flag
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


_JURISDICTION = arg("--jurisdiction", metavar="J", help="its adapter, instead of the general one")


@command(
    "train",
    _JURISDICTION,
    flag("--force", "train even if the corpus has hardly changed"),
    arg(
        "--from", dest="trained", type=Path, metavar="DIR", help="gate an adapter trained elsewhere"
    ),
)
def train(clerk: Nightclerk, args: Namespace, out: Output) -> None:
    """Train a LoRA adapter on public law, and promote it if it does no worse than what is live."""
    row = clerk.train(args.jurisdiction, force=args.force, trained=args.trained)
    if row is None:
        out.show({"status": "skipped"}, "The corpus has not changed enough; add --force to train.")
        return
    parsed = {name: json.loads(getattr(row, name)) for name in ("recipe", "scores", "live_scores")}
    lines = [f"{row.name} is {row.status}. {'; '.join(row.reasons)}", "  metric: candidate, live"]
    lines += [f"  {n}: {v}, {parsed['live_scores'].get(n)}" for n, v in parsed["scores"].items()]
    out.show(row.model_dump() | parsed, "\n".join(lines))


@command("rollback", _JURISDICTION)
def rollback(clerk: Nightclerk, args: Namespace, out: Output) -> None:
    """Withdraw the live adapter. The one before it, or the base model, takes its place."""
    withdrawn, live = clerk.roll_back(args.jurisdiction)
    name = live.name if live else None
    out.show(
        {"withdrawn": withdrawn.name, "live": name},
        f"{withdrawn.name} is withdrawn. Live in its place: {name or 'none'}.",
    )
