"""Commands that take work in from people, and hand it back."""

from argparse import Namespace

from nightclerk.api import Nightclerk
from nightclerk.commands import ONE_MATTER, arg, command
from nightclerk.output import Output


@command("inbox")
def inbox(clerk: Nightclerk, args: Namespace, out: Output) -> None:
    """Queue the spreadsheets in the inbox, and return each rejected row with its reason."""
    sheets = clerk.take_inbox()
    for sheet in sheets:
        out.show(sheet, f"Queued {sheet.queued}; returned {sheet.returned} to inbox/returned.")
    if not sheets:
        out.say(f"There is nothing in {clerk.workspace.inbox}.")


@command("recall", ONE_MATTER)
def recall(clerk: Nightclerk, args: Namespace, out: Output) -> None:
    """Find memos whose authority has since fallen or changed, and tell their authors."""
    count = clerk.recall(args.matter)
    if count:
        clerk.deliver(args.matter)
    out.show({"notices": count}, f"New notices: {count}. See the outbox, or the notices view.")


@command("deliver", ONE_MATTER)
def deliver(clerk: Nightclerk, args: Namespace, out: Output) -> None:
    """Put new memos, refusals and notices in the outbox, and send word by mail."""
    counts = clerk.deliver(args.matter)
    out.show(counts, ", ".join(f"{name}: {count}" for name, count in counts.items()).capitalize())


@command("notify", arg("text", metavar="TEXT"))
def notify(clerk: Nightclerk, args: Namespace, out: Output) -> None:
    """Tell the operator of a failure, in the outbox and by mail."""
    from jobs.delivery.job import notify

    path = notify(clerk.workspace, args.text)
    out.show({"path": path}, str(path))
