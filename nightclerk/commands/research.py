"""Commands that take a question to its memo."""

import sys
from argparse import Namespace
from collections import Counter
from pathlib import Path
from typing import Any

from law.errors import BadInput, JobFailed
from nightclerk.api import Nightclerk
from nightclerk.commands import AS_OF, FORUM, IN_MATTER, LAW, READER, arg, command, flag
from nightclerk.output import Output

_QUESTION_OPTIONS = ("forum", "as_of", "law", "matter", "user", "id", "facts", "priority")
_ASKING = (
    arg("text", nargs="?", metavar="TEXT"),
    arg("--file", type=Path, metavar="F", help="a CSV, XLSX or JSON Lines file of questions"),
    FORUM,
    AS_OF,
    LAW,
    *IN_MATTER,
)


@command(
    "search",
    *_ASKING,
    arg("-k", type=int, default=8, metavar="N", help="how many passages (default: 8)"),
)
def search(clerk: Nightclerk, args: Namespace, out: Output) -> None:
    """Find passages, without drafting a memo."""
    for result in clerk.search(args.text, file=args.file, k=args.k, **_question_options(args)):
        lines = [f"== {result.id}"] if args.file else []
        for rank, hit in enumerate(result.hits, 1):
            place = ", ".join(filter(None, [hit.title, hit.citation, hit.pin]))
            lines += [
                f"{rank}. {place} [{hit.force}] {hit.warning or ''}",
                f"   {' '.join(hit.text.split())}",
                "",
            ]
        out.show(result, "\n".join(lines if result.hits else [*lines, "Nothing in scope matches."]))


@command(
    "ask",
    *_ASKING,
    arg("--id", help="the memo's id"),
    arg("--facts", help="facts to record with the question"),
    arg("--priority", metavar="P", help="urgent, high, normal or low"),
)
def ask(clerk: Nightclerk, args: Namespace, out: Output) -> None:
    """Queue questions for the next run of `answer`."""
    for question in clerk.ask(args.text, file=args.file, **_question_options(args)):
        out.show(question.model_dump(include={"id", "forum", "as_of"}), f"Queued {question.id}")


@command(
    "answer",
    arg(
        "--deadline", metavar="WHEN", help="stop after a time such as 90m, or at one such as 06:30"
    ),
)
def answer(clerk: Nightclerk, args: Namespace, out: Output) -> None:
    """Answer every queued question."""
    memos = clerk.answer(args.deadline)
    for memo in memos:
        # This output lands in Airflow's logs, and a matter's ids are its own.
        shown = None if memo.matter else memo.id
        out.show({"id": shown, "status": memo.status}, f"{shown or '(in a matter)'}: {memo.status}")
    if not memos:
        out.say("Nothing was answered: the queue is empty, or the deadline had passed.")


@command(
    "memo",
    arg("id", nargs="?", metavar="ID"),
    flag("--all", "every memo"),
    arg("--format", choices=("md", "html", "docx", "json"), default="md"),
    arg("--out", type=Path, metavar="DIR", help="write files here"),
    READER,
)
def memo(clerk: Nightclerk, args: Namespace, out: Output) -> None:
    """Show memos, or write them to files."""
    from jobs.memos import render

    if (args.id is not None) == args.all:
        raise BadInput("give either a memo's id or --all")
    memos = clerk.memos(args.id, user=args.user)
    if args.out:
        for found, path in render.save_all(memos, args.format, args.out):
            out.show(found, str(path))
    elif args.format == "docx" and not out.as_json:
        raise BadInput("a DOCX is a file; add --out DIR")
    else:
        for found in memos:
            out.show(found, "" if out.as_json else render.text(found, args.format))


@command("sql", arg("query", metavar="QUERY"), *IN_MATTER)
def sql(clerk: Nightclerk, args: Namespace, out: Output) -> None:
    """Run one SELECT over the views."""
    count = 0
    for count, row in enumerate(clerk.sql(args.query, matter=args.matter, user=args.user), 1):
        if count == 1:
            out.say("\t".join(row))
        out.show(
            row, "\t".join("" if v is None else " ".join(str(v).split()) for v in row.values())
        )
    if not count and not out.as_json:
        print("No rows.", file=sys.stderr)


@command("check", arg("file", type=Path, metavar="FILE"), FORUM, AS_OF)
def check(clerk: Nightclerk, args: Namespace, out: Output) -> None:
    """Cite-check a brief: DOCX, PDF or text. Exits 1 on a finding."""
    results = clerk.check(args.file, forum=args.forum, as_of=args.as_of)
    for result in results if out.as_json else sorted(results, key=lambda each: each.gravity):
        label = result.verdict.replace("_", " ").upper()
        out.show(
            result,
            f"{label}  {result.written}  (paragraph {result.paragraph})\n    {result.detail}",
        )
    counts = Counter(result.verdict.replace("_", " ") for result in results)
    out.say(
        "\n"
        + (", ".join(f"{n} {name}" for name, n in counts.items()) or "No citations were found.")
    )
    if findings := sum(result.is_finding for result in results):
        raise JobFailed(f"{findings} of {len(results)} citations need attention")


def _question_options(args: Namespace) -> dict[str, Any]:
    return {name: getattr(args, name, None) for name in _QUESTION_OPTIONS}
