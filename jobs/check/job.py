"""Gives each citation its gravest verdict. It reads the tables alone: no index, no JVM, no model."""

from collections import defaultdict
from dataclasses import replace
from datetime import date
from pathlib import Path

from jobs.check import brief, faults
from jobs.check.brief import Mention
from jobs.check.faults import Fault, Verdict
from jobs.check.library import Library
from jobs.ingest import formats
from jobs.workspace import Workspace
from lake.scope import Scope
from lake.tables import DOCUMENTS
from law import force
from law.blocks import Block, assemble
from law.errors import BadInput
from law.records import Body, Record

_LONGEST_BRIEF = 3_000_000


class Checked(Record):
    citation: str
    verdict: Verdict
    detail: str
    written: str
    paragraph: int

    @property
    def gravity(self) -> int:
        return faults.gravity(self.verdict)

    @property
    def is_finding(self) -> bool:
        return self.verdict not in ("verified", "not_covered")


def check(workspace: Workspace, path: Path, forum: str | None, as_of: date) -> list[Checked]:
    body = _read(path)
    if DOCUMENTS.version(workspace.library) < 0:
        raise BadInput("the library is empty, so nothing can be checked; run `nightclerk ingest`")
    return check_text(workspace.library, body, forum, as_of)


def _read(path: Path) -> Body:
    if not path.is_file():
        raise BadInput(f"there is no file {path}")
    try:
        body = body_of([block for found in formats.read(path) for block in found.blocks])
    except (BadInput, OSError):
        raise
    except Exception as error:  # each format's library has errors of its own
        raise BadInput(
            f"{path.name} does not open ({type(error).__name__}); save it again"
        ) from None
    if not 0 < len(body.text) <= _LONGEST_BRIEF:
        raise BadInput(f"{path.name} has no text, or over {_LONGEST_BRIEF:,} characters")
    return body


def body_of(blocks: list[Block]) -> Body:
    """Without a plain-text file's own offsets and line breaks."""
    return assemble(
        [replace(block, text=" ".join(block.text.split()), start=None) for block in blocks]
    )


def check_text(scope: Scope, body: Body, forum: str | None, as_of: date) -> list[Checked]:
    mentions, quotations = brief.read(body)
    library = Library(scope, [mention.cite for mention in mentions], as_of)
    for mention in mentions:
        mention.cite = library.as_meant(mention.cite)
    quoted: dict[Mention, list[Fault | None]] = defaultdict(list)
    for quotation in quotations:
        for mention, fault in faults.of_quotation(quotation, library):
            quoted[mention].append(fault)
    disclosed = {mention.cite.citation for mention in mentions if faults.discloses_a_fall(mention)}
    return [_checked(m, library, quoted[m], forum, m.cite.citation in disclosed) for m in mentions]


def _checked(
    mention: Mention,
    library: Library,
    quoted: list[Fault | None],
    forum: str | None,
    disclosed: bool,
) -> Checked:
    found: list[Fault]
    if held := library.meant(mention.cite):
        standing = library.standings[held.document.id]
        found = [*faults.of_citation(mention, held, library, disclosed), *filter(None, quoted)]
        found.sort(key=lambda fault: faults.gravity(fault[0]))
        if not (found or quoted or mention.is_sure):
            found = [("not_covered", f"It may mean {held.document.title}, or another source.")]
        if not found:
            weighed = force.weigh(
                force.Source.of_document(held.document), forum, None, library.as_of
            )
            said = [
                f"{held.document.title}.",
                f"Quotations found in it: {len(quoted)}."
                if quoted
                else "No quotation was checked.",
                standing.warning,
                forum and f"Force: {force.in_light_of(standing, weighed).force.replace('_', ' ')}.",
            ]
            found = [("verified", " ".join(filter(None, said)))]
        if found[0][0] == "wrong_case":
            del found[1:]  # the rest would be about a case that the writer did not mean
    else:
        covered, detail = library.absence(mention.cite)
        found = [("not_found" if covered else "not_covered", detail)]
    return Checked(
        citation=mention.cite.citation,
        verdict=found[0][0],
        detail=" ".join(dict.fromkeys(detail for _, detail in found)),
        written=mention.written,
        paragraph=mention.paragraph,
    )
