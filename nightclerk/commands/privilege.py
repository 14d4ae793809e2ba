"""Commands for matters and the audit log."""

import sys
from argparse import Namespace
from pathlib import Path

from law.errors import BadInput, JobFailed
from nightclerk.api import Nightclerk
from nightclerk.commands import READER, arg, command, flag
from nightclerk.output import Output

_MATTER, _USER = arg("matter", metavar="ID"), arg("user", metavar="USER")


@command("matter create", _MATTER)
def matter_create(clerk: Nightclerk, args: Namespace, out: Output) -> None:
    """Make a matter."""
    clerk.create_matter(args.matter)
    out.show({"matter": args.matter}, f"Matter {args.matter} is ready.")


@command("matter grant", _MATTER, _USER)
def matter_grant(clerk: Nightclerk, args: Namespace, out: Output) -> None:
    """Let a user ask in a matter and read its memos."""
    clerk.set_access(args.matter, args.user, granted=True)
    out.show({"matter": args.matter, "user": args.user, "granted": True}, "Granted.")


@command("matter revoke", _MATTER, _USER)
def matter_revoke(clerk: Nightclerk, args: Namespace, out: Output) -> None:
    """End a user's access to a matter."""
    clerk.set_access(args.matter, args.user, granted=False)
    out.show({"matter": args.matter, "user": args.user, "granted": False}, "Revoked.")


@command(
    "matter close",
    _MATTER,
    arg(
        "--out",
        type=Path,
        default=Path(),
        metavar="DIR",
        help="where the archive goes (default: here)",
    ),
    flag("--yes", "do not ask for confirmation"),
)
def matter_close(clerk: Nightclerk, args: Namespace, out: Output) -> None:
    """Export a matter to an archive, then remove it for good."""
    if not args.yes:
        print(
            f"This removes {args.matter} for good. Type its id: ",
            end="",
            file=sys.stderr,
            flush=True,
        )
        if sys.stdin.readline().strip() != args.matter:
            raise BadInput("the matter was not closed; type its id when asked, or add --yes")
    archive = clerk.close_matter(args.matter, args.out)
    where = f"Its archive is {archive}." if archive else "An earlier run wrote its archive."
    out.show({"matter": args.matter, "archive": archive}, f"{args.matter} is closed. {where}")


@command(
    "audit verify",
    arg("file", nargs="?", type=Path, metavar="FILE", help="an export, instead of the workspace"),
    arg(
        "--since", type=Path, metavar="F", help="an earlier `audit verify --json`, as a .jsonl file"
    ),
)
def audit_verify(clerk: Nightclerk, args: Namespace, out: Output) -> None:
    """Check the hash chains, or an exported file. Exits 1 on a fault."""
    from jobs.audit import export

    results = [export.verify_file(args.file)] if args.file else clerk.verify_audit(args.since)
    for result in results:
        found = "; ".join(result.faults) or f"intact through row {result.rows:,} {result.hash}"
        out.show(result, f"{result.matter or 'library'}: {found}")
    if any(result.faults for result in results):
        raise JobFailed("the audit log does not verify; keep a copy, then restore from a backup")


@command(
    "audit export",
    arg("id", metavar="ID"),
    arg("--out", type=Path, metavar="DIR", help="write a file here, instead of printing"),
    READER,
)
def audit_export(clerk: Nightclerk, args: Namespace, out: Output) -> None:
    """Give one memo's evidence, in a form that verifies without the workspace."""
    from jobs.audit import export

    for evidence in clerk.export_audit(args.id, user=args.user):
        if args.out:
            path = export.save(evidence, args.out)
            out.show({"id": args.id, "path": path}, str(path))
        else:
            out.data(evidence)
