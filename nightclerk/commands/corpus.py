"""Commands that bring law in, and look it up."""

from argparse import Namespace
from pathlib import Path

from law.errors import BadInput
from nightclerk.api import Nightclerk
from nightclerk.commands import AS_OF, FORUM, LAW, ONE_MATTER, arg, command, flag
from nightclerk.output import Output


@command(
    "ingest",
    arg("paths", nargs="*", type=Path, metavar="PATH"),
    flag("--drop", "read the workspace's, or the matter's, drop folder"),
    arg("--matter", metavar="ID", help="ingest into this matter, not the library"),
    arg("--effective", metavar="DATE", help="for files that state no date"),
    arg("--jurisdiction", metavar="J", help="for files that state none"),
    arg("--kind", metavar="K", help="case, statute, regulation, rule, constitution or document"),
)
def ingest(clerk: Nightclerk, args: Namespace, out: Output) -> None:
    """Read files or folders into the Delta tables."""
    if bool(args.paths) == args.drop or (
        args.drop and (args.effective or args.jurisdiction or args.kind)
    ):
        raise BadInput("give either files and folders, or --drop with no tags")
    report = (
        clerk.ingest_drop(args.matter)
        if args.drop
        else clerk.ingest(
            *args.paths,
            matter=args.matter,
            effective=args.effective,
            jurisdiction=args.jurisdiction,
            kind=args.kind,
        )
    )
    lines = [
        f"Files: {report.files:,} ({report.unchanged:,} unchanged). Documents added: "
        f"{report.documents_added:,}. In quarantine: {report.quarantined:,}.",
        *(f"  {reason}" for reason in report.reasons),
    ]
    if report.quarantined > len(report.reasons):
        lines.append('  For the rest: nightclerk sql "SELECT * FROM quarantine"')
    out.show(report, "\n".join(lines))


@command(
    "gate", ONE_MATTER, flag("--accept-drop", "the fall in the number of documents is intended")
)
def gate(clerk: Nightclerk, args: Namespace, out: Output) -> None:
    """Check the tables against their expectations."""
    count = len(clerk.gate(args.matter, accept_drop=args.accept_drop))
    out.show({"passed": count}, f"{count} expectations passed.")


@command("index", ONE_MATTER, flag("--library", "the library alone"))
def index(clerk: Nightclerk, args: Namespace, out: Output) -> None:
    """Bring the indexes up to the tables."""
    published = clerk.index(args.matter, library=args.library)
    for row in published:
        out.show(
            row,
            f"Published generation {row.generation}: {row.documents:,} documents, "
            f"{row.passages:,} passages.",
        )
    if not published:
        out.say("Nothing new to index.")


@command(
    "treatments",
    arg("file", type=Path, metavar="FILE"),
    arg("--user", metavar="U", help="who loads them, for the audit log"),
)
def treatments(clerk: Nightclerk, args: Namespace, out: Output) -> None:
    """Load a librarian's treatments and corrections from a file."""
    count = len(clerk.load_treatments(args.file, user=args.user))
    out.show({"loaded": count}, f"Loaded {count}.")


@command("authority", arg("citation", metavar="CITATION"), FORUM, AS_OF, LAW)
def authority(clerk: Nightclerk, args: Namespace, out: Output) -> None:
    """Say what a citation is, how it has been treated, and whether it binds."""
    for report in clerk.authority(args.citation, forum=args.forum, as_of=args.as_of, law=args.law):
        facts = ", ".join(str(fact) for fact in (report.jurisdiction, report.effective) if fact)
        lines = [
            ", ".join(dict.fromkeys(filter(None, [report.title, report.citation])))
            + (f" ({facts})" if facts else ""),
            report.warning,
            f"Force: {report.force.replace('_', ' ')}. {report.reason}",
            report.standing,
        ]
        for treatment in [*report.treatments, *report.later_treatments]:
            by = ", ".join(filter(None, [treatment.by_title, treatment.by]))
            later = " (after the day in question)" if treatment in report.later_treatments else ""
            told_by = "" if treatment.source == treatment.by else f" ({treatment.source})"
            lines += [
                f"  {treatment.decided}  {treatment.kind.replace('_', ' ')} by {by}{later}",
                f'    "{treatment.evidence}"{told_by}',
            ]
        out.show(report, "\n".join(filter(None, lines)))


@command("fetch")
def fetch(clerk: Nightclerk, args: Namespace, out: Output) -> None:
    """Download new cases from CourtListener and the Caselaw Access Project into the drop folder."""
    for fetched in clerk.fetch():
        more = " The service's allowance is spent; the next run resumes." * fetched.throttled
        out.show(fetched, f"{fetched.source}: {fetched.cases:,} new or changed cases.{more}")
