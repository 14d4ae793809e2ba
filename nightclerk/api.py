"""The Python API. Each method imports its own job, so that a light command stays light."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING, Any

from law.errors import BadInput, JobFailed

if TYPE_CHECKING:
    from jobs.audit.export import Export
    from jobs.audit.verify import Verified
    from jobs.authority import AuthorityReport
    from jobs.check.job import Checked
    from jobs.fetch.job import Fetched
    from jobs.inbox import Intake
    from jobs.ingest.job import IngestReport
    from jobs.search import SearchResult
    from jobs.status import Status
    from lake.rows import Adapter, Correction, Evaluation, IndexGeneration, QualityResult
    from lake.scope import Scope
    from law.memo import Memo, Question

type Option = str | date | None


class Nightclerk:
    """One workspace. Methods raise `BadInput` for what the caller can mend."""

    def __init__(self, home: Path | str | None = None) -> None:
        from nightclerk import settings

        self.workspace = settings.load(home)

    def setup(self) -> None:
        from jobs import setup

        setup.stage(self.workspace.settings)

    def ingest(
        self,
        *paths: Path | str,
        matter: str | None = None,
        effective: Option = None,
        jurisdiction: Option = None,
        kind: Option = None,
    ) -> IngestReport:
        from jobs import matters
        from jobs.ingest.job import ingest

        scope = matters.existing(self.workspace, matter)
        defaults = _given({"effective": effective, "jurisdiction": jurisdiction, "kind": kind})
        with matters.discreetly(scope):
            return ingest(self.workspace, scope, [Path(path) for path in paths], defaults)

    def ingest_drop(self, matter: str | None = None) -> IngestReport:
        """The scope's drop folder. A matter's report names no file, since schedulers log it."""
        from jobs import matters

        scope = matters.existing(self.workspace, matter)
        self.workspace.create()
        scope.drop.mkdir(exist_ok=True)
        with matters.discreetly(scope, told=(JobFailed,)):
            report = self.ingest(scope.drop, matter=matter)
        return report.model_copy(update={"reasons": []}) if matter else report

    def fetch(self) -> Iterator[Fetched]:
        from jobs.fetch.job import fetch

        return fetch(self.workspace)

    def gate(self, matter: str | None = None, *, accept_drop: bool = False) -> list[QualityResult]:
        from jobs.gate import gate

        checked = self._in_each(matter, lambda scope: gate(scope, accept_drop))
        return [result for results in checked for result in results]

    def index(self, matter: str | None = None, *, library: bool = False) -> list[IndexGeneration]:
        """The generations published: none for a scope whose index was up to date."""
        from jobs.index import index

        if library:
            return list(filter(None, [index(self.workspace, self.workspace.library)]))
        return list(filter(None, self._in_each(matter, lambda scope: index(self.workspace, scope))))

    def search(
        self,
        text: str | None = None,
        *,
        file: Path | str | None = None,
        k: int = 8,
        **options: Option,
    ) -> Iterator[SearchResult]:
        """`options` are the columns of a question file."""
        from jobs.search import search

        return search(self.workspace, _questions(text, file, options, needs_forum=False), k)

    def ask(
        self, text: str | None = None, *, file: Path | str | None = None, **options: Option
    ) -> list[Question]:
        """`options` are the columns of a question file."""
        from jobs.ask import queue

        questions = _questions(text, file, options, needs_forum=True)
        queue(self.workspace, questions)
        return questions

    def answer(self, deadline: str | None = None) -> list[Memo]:
        from jobs.answer.job import answer

        return list(answer(self.workspace, deadline))

    def take_inbox(self) -> list[Intake]:
        from jobs import inbox

        return inbox.take(self.workspace)

    def recall(self, matter: str | None = None) -> int:
        """How many notices are new."""
        from jobs.recall import recall

        return sum(self._in_each(matter, lambda scope: len(recall(self.workspace, scope))))

    def deliver(self, matter: str | None = None) -> dict[str, int]:
        from jobs.delivery.job import deliver

        sent = self._in_each(matter, lambda scope: deliver(self.workspace, scope))
        return {n: sum(each[n] for each in sent) for n in ("memos", "refusals", "notices", "mails")}

    def status(self) -> Status:
        from jobs.status import status

        return status(self.workspace)

    def check(
        self, file: Path | str, *, forum: Option = None, as_of: Option = None
    ) -> list[Checked]:
        """Nothing of the brief is stored."""
        from jobs import ask
        from jobs.check.job import check

        context = ask.legal_context(_given({"forum": forum, "as_of": as_of}))
        return check(self.workspace, Path(file), context["forum"], context["as_of"])

    def memos(self, memo_id: str | None = None, *, user: str | None = None) -> list[Memo]:
        from jobs.memos import shelf

        return shelf.read(self.workspace, memo_id, user)

    def sql(
        self, query: str, *, matter: str | None = None, user: str | None = None
    ) -> Iterator[dict[str, Any]]:
        from jobs import matters
        from lake import views

        return views.query(matters.entered(self.workspace, matter, user), query)

    def authority(
        self, citation: str, *, forum: Option = None, as_of: Option = None, law: Option = None
    ) -> list[AuthorityReport]:
        """One report or, where several cases share the page or the name, one for each."""
        from jobs import ask, authority

        context = ask.legal_context(_given({"forum": forum, "as_of": as_of, "law": law}))
        return authority.look_up(self.workspace, citation, **context)

    def load_treatments(self, file: Path | str, *, user: str | None = None) -> list[Correction]:
        from jobs import corrections

        return corrections.load(self.workspace, Path(file), user)

    def evaluate(
        self,
        *files: Path | str,
        matter: Option = None,
        user: Option = None,
        out: Path | None = None,
    ) -> Iterator[Evaluation]:
        """Scores label files or, given none, the standing set that gates new models."""
        from jobs.evaluation.job import evaluate

        if matter and not files:
            raise BadInput("the standing set covers the whole workspace; leave --matter out")
        return evaluate(
            self.workspace,
            [Path(file) for file in files],
            _given({"matter": matter, "user": user}),
            out,
        )

    def train(
        self,
        jurisdiction: str | None = None,
        *,
        force: bool = False,
        trained: Path | str | None = None,
    ) -> Adapter | None:
        """The candidate, promoted or not; None if the corpus has changed too little."""
        from jobs.training.job import train

        return train(self.workspace, _code(jurisdiction), force, Path(trained) if trained else None)

    def roll_back(self, jurisdiction: str | None = None) -> tuple[Adapter, Adapter | None]:
        """The adapter withdrawn, and the one that is live in its place."""
        from jobs.training import registry

        return registry.roll_back(self.workspace, _code(jurisdiction))

    def create_matter(self, matter: str) -> None:
        from jobs import matters

        matters.create(self.workspace, matter)

    def set_access(self, matter: str, user: str, *, granted: bool) -> None:
        from jobs import matters

        matters.set_access(self.workspace, matter, user, granted)

    def close_matter(self, matter: str, out: Path | str) -> Path | None:
        """Writes the matter's archive into `out`, then removes the matter for good."""
        from jobs import closing, matters

        with matters.discreetly(self.workspace.scope(matter)):
            return closing.close(self.workspace, matter, Path(out))

    def verify_audit(self, since: Path | str | None = None) -> list[Verified]:
        from jobs.audit.verify import verify

        return list(verify(self.workspace, Path(since) if since else None))

    def export_audit(self, memo_id: str, *, user: str | None = None) -> list[Export]:
        """One for each of the user's scopes that has a memo of this id."""
        from jobs.audit import export

        memos = self.memos(memo_id, user=user)
        return [export.of_memo(self.workspace.scope(memo.matter), memo) for memo in memos]

    def maintain(self, matter: str | None = None) -> None:
        from jobs.maintenance import maintain

        self._in_each(matter, maintain)

    def _in_each[T](self, matter: str | None, work: Callable[[Scope], T]) -> list[T]:
        from jobs import matters

        scopes = [matters.existing(self.workspace, matter)] if matter else self.workspace.scopes()
        return matters.in_each(scopes if self.workspace.exists else [], work)


def _code(jurisdiction: str | None) -> str | None:
    from law import court_names

    return court_names.resolve(jurisdiction) if jurisdiction else None


def _given(options: dict[str, Option]) -> dict[str, str]:
    return {name: str(value) for name, value in options.items() if value is not None}


def _questions(
    text: str | None, file: Path | str | None, options: dict[str, Option], needs_forum: bool
) -> list[Question]:
    from jobs import ask

    if unknown := set(options) - set(ask.COLUMNS):
        raise TypeError(f"unknown option {unknown.pop()!r}")
    if (text is None) == (file is None):
        raise BadInput("give either a question or --file")
    if file is not None:
        return ask.from_file(Path(file), _given(options), needs_forum)
    return [ask.from_cells(_given(options | {"question": text}), needs_forum)]
