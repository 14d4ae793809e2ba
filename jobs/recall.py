"""The `recall` job: finds each delivered sentence whose authority has since fallen or changed."""

import re
import shlex
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, date, datetime
from functools import cache

from rapidfuzz import fuzz

from jobs.workspace import Workspace
from lake import citator
from lake.catalog import Catalog
from lake.rows import Notice
from lake.schema import from_arrow
from lake.scope import Scope
from lake.tables import MEMOS, NOTICES
from law import dates
from law.citations import names
from law.citator.standing import Standing, by_whom
from law.memo import Authority, Memo, Quote
from law.records import Document, digest

_TOLD_APART = ("overruled in part", "amended")


@dataclass(frozen=True)
class _Change:
    kind: str
    told: str
    evidence: str
    day: date


def recall(workspace: Workspace, scope: Scope) -> list[Notice]:
    """The notices that are new. They are stored in the memo's own scope."""
    with scope.lock("deliver"):
        known, new = set(NOTICES.column(scope, "id")), []
        for batch in MEMOS.stream(scope, where="status = 'answered'"):
            memos = from_arrow(batch, Memo)
            today = _LawToday(workspace.library, memos)
            new += [n for memo in memos for n in _notices(memo, today) if n.id not in known]
        NOTICES.append(scope, new)
    return new


def _notices(memo: Memo, today: "_LawToday") -> Iterator[Notice]:
    for authority in memo.authorities:
        for number, sentence in enumerate(memo.sentences):
            quotes = [
                q
                for q in sentence.quotes
                if q.citation == authority.citation and q.speaker != "document"
            ]
            change = today.change(authority, quotes) if quotes else None
            if change and not _disclosed(authority, change.kind):
                # However many courts go on to say so, a case falls once.
                news = change.kind if change.kind in _TOLD_APART else "fallen"
                yield Notice(
                    id=digest(memo.id, number, authority.citation, news),
                    memo_id=memo.id,
                    user=memo.user,
                    question=memo.question,
                    citation=authority.citation,
                    kind=change.kind.replace(" ", "_"),
                    sentence=" ".join([sentence.text, *(f'"{quote.text}"' for quote in quotes)]),
                    change=f"{authority.source} {change.told}."
                    + " That is after the day that the memo was asked about."
                    * (change.day > memo.as_of),
                    evidence=change.evidence,
                    ask_again=_command(memo),
                    noticed_at=datetime.now(UTC),
                )


def _disclosed(authority: Authority, kind: str) -> bool:
    """By its own flags: its entry can also tell of other cases' falls."""
    told = f"{authority.warning} {authority.history}".lower()
    return bool(re.search(rf"(?:\[|since then: |uncertain: ){kind}(?: by| as of| on an)", told))


def _command(memo: Memo) -> str:
    given = memo.model_dump(include={"forum", "law", "facts", "matter", "user"})
    options = [f"--{name}={value}" for name, value in given.items() if value]
    return shlex.join(["nightclerk", "ask", *options, "--", memo.question])


class _LawToday:
    """Read from the tables, so a notice does not wait for the index."""

    def __init__(self, library: Scope, memos: list[Memo]) -> None:
        self._catalog, self._today = Catalog(library), date.today()
        quoted = {q.citation for memo in memos for s in memo.sentences for q in s.quotes}
        self._held = self._catalog.by_citation(quoted)
        for docket in (c for c in quoted if c.startswith("No. ") and not self._held[c]):
            self._held[docket] = self._catalog.by_docket(docket.removeprefix("No. "))
        documents = [document for same in self._held.values() for document in same]
        self._standings = citator.standings(library, documents, self._today)
        self._sentences = cache(self._sentences_of)

    def change(self, authority: Authority, quotes: list[Quote]) -> _Change | None:
        held = [
            d for d in self._held[authority.citation] if d.jurisdiction == authority.jurisdiction
        ]
        if not held:
            return None
        if held[0].kind != "case":
            return self._of_enactment(held, authority.effective or date.min, quotes)
        case = next((d for d in held if names.same_case(d.title, authority.title)), held[0])
        return _of_case(self._standings[case.id])

    def _of_enactment(
        self, versions: list[Document], began: date, quotes: list[Quote]
    ) -> _Change | None:
        quoted = next((version for version in versions if version.in_force(began)), versions[0])
        now = next((version for version in versions if version.in_force(self._today)), None)
        ended = quoted if now else max(versions, key=lambda version: version.sunset or date.min)
        if now is quoted or not ended.sunset or ended.sunset > self._today:
            return None
        kind = "amended" if now else ended.ending or "expired"
        when = f"{'by' if ended.uncertain_from else 'as of'} {dates.spell(ended.sunset)}"
        if now is None:
            evidence = f"The library has no text of it in force from {dates.spell(ended.sunset)}."
        else:
            before, after = self._sentences(quoted.id), self._sentences(now.id)
            lost = [quote.text for quote in quotes if quote.text not in " ".join(after)]
            added = [sentence for sentence in after if sentence not in before] or after
            nearest = max(added, key=lambda text: fuzz.ratio(text, (lost or [quotes[0].text])[0]))
            fate = "are no longer all there" if lost else "are unchanged, but others are not"
            evidence = f'The quoted words {fate}. The text now says: "{nearest}"'
        return _Change(
            kind, f"{'' if kind == 'expired' else 'was '}{kind} {when}", evidence, ended.sunset
        )

    def _sentences_of(self, document_id: str) -> list[str]:
        passages = self._catalog.passages([document_id])[document_id]
        return [passage.quote(sentence) for passage in passages for sentence in passage.sentences]


def _of_case(standing: Standing) -> _Change | None:
    if not standing.overrulings:
        return None
    fall = standing.overrulings[0]
    kind = fall.kind.replace("_", " ").removesuffix(" by statute")
    told = f"was {kind} by {by_whom(fall)} on {dates.spell(fall.decided)}"
    return _Change(kind, told, f'"{" ".join(fall.evidence.split())}" ({fall.source})', fall.decided)
