"""Commands that set a workspace up and keep it running."""

from argparse import Namespace
from pathlib import Path

from law.errors import BadInput, JobFailed
from nightclerk.api import Nightclerk
from nightclerk.commands import ONE_MATTER, arg, command
from nightclerk.output import Output

_HEADINGS = (
    "",
    "Documents",
    "Quarantine",
    "Unindexed",
    "Queued",
    "Answered/refused/failed",
    "Indexed",
)
_ROW = "{:<14}{:>10}{:>11}{:>10}{:>7}{:>25}  {}"
_SCOPES_SHOWN = 12


@command("setup")
def setup(clerk: Nightclerk, args: Namespace, out: Output) -> None:
    """Stage Java, the Delta jars and the models."""
    clerk.setup()
    out.show({"ready": True}, "Ready.")


@command("demo")
def demo(clerk: Nightclerk, args: Namespace, out: Output) -> None:
    """Run the whole flow under Airflow on a fictional sample, in a workspace of its own."""
    from nightclerk import demo

    demo.run(clerk.workspace.settings, out)


@command("maintain", ONE_MATTER)
def maintain(clerk: Nightclerk, args: Namespace, out: Output) -> None:
    """OPTIMIZE and VACUUM the tables, and remove old index generations."""
    clerk.maintain(args.matter)
    out.show({"maintained": True}, "Done.")


@command("status")
def status(clerk: Nightclerk, args: Namespace, out: Output) -> None:
    """Show the queue, last night, the indexes and the set-up. Exits 1 on a problem."""
    found = clerk.status()
    lines = [f"Workspace {found.home}", "", _ROW.format(*_HEADINGS)]
    busy = sorted(found.scopes, key=lambda s: (bool(s.matter), -s.queued - s.unindexed))
    for scope in busy[:_SCOPES_SHOWN]:
        night = "/".join(str(scope.last_night.get(s, 0)) for s in ("answered", "refused", "failed"))
        indexed = f"{scope.indexed_at.astimezone():%Y-%m-%d %H:%M}" if scope.indexed_at else "never"
        counts = scope.documents, scope.quarantined, scope.unindexed, scope.queued
        lines.append(
            _ROW.format(scope.matter or "library", *(f"{n:,}" for n in counts), night, indexed)
        )
    if busy[_SCOPES_SHOWN:]:
        lines.append(f"and {len(busy) - _SCOPES_SHOWN} more matters; see --json")
    live = found.models | {"adapters": ", ".join(found.adapters) or "none"}
    lines += ["", *(f"{role:<11}{name}" for role, name in live.items()), ""]
    out.show(
        found, "\n".join(lines + ([f"! {text}" for text in found.problems] or ["All is well."]))
    )
    if found.problems:
        raise JobFailed(found.problems[0])


@command(
    "airflow",
    arg("--port", type=int, default=8080, metavar="N", help="on 127.0.0.1 (default: 8080)"),
    arg("--export", type=Path, metavar="DIR", help="write the DAGs for your own Airflow instead"),
)
def airflow(clerk: Nightclerk, args: Namespace, out: Output) -> None:
    """Run a local Airflow with the DAGs, the pool and the workspace wired."""
    from nightclerk import local_airflow

    if args.export:
        dags, pools = local_airflow.export(args.export)
        mend = f"Run `airflow pools import {pools}`, and give each worker NIGHTCLERK_HOME."
        out.show({"dags": dags, "pools": pools}, f"Wrote {dags}. {mend}")
        return
    if not 0 < args.port < 2**16:
        raise BadInput("--port must be between 1 and 65535")
    local = local_airflow.LocalAirflow(clerk.workspace, args.port)
    ready = (
        f"Airflow is at {local.url}. The password of `admin` is in {local.passwords}. Ctrl-C "
        "stops it."
    )
    local.serve(lambda: out.show({"url": local.url, "passwords": local.passwords}, ready))
