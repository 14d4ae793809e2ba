"""Takes a batch of one scope's questions from research to verified memos."""

import secrets
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cached_property

from jobs.answer import compose, evidence, judgment, record, selection
from jobs.answer.file import MemoFile
from jobs.answer.sources import Sources
from jobs.research.shelves import Shelves
from jobs.training import registry
from lake.files import write_whole
from law.draft import Draft, Evidence
from law.memo import Question, Refusal, Seconds
from models import grammar, prompt, store
from models.chat import Chat
from models.cross_encoders import Entailment
from models.engine import Engine, Request, drafting
from models.reader import Reader
from quality import verifier
from quality.conclusion import Grounds

_OUTSIDE_THE_GRAMMAR = Refusal(
    reason="draft_outside_grammar",
    explanation="The model's draft did not keep to the sources that it was given, which means "
    "that its server is not enforcing the grammar. Ask again once that is mended.",
)


@dataclass
class Researched:
    """All of a memo that does not depend on the generator."""

    question: Question
    sources: Sources
    judged: judgment.Judgment
    seconds: Seconds


class Clerk:
    def __init__(self, shelves: Shelves) -> None:
        self._shelves, self._settings = shelves, shelves.workspace.settings
        self.adapters = registry.live(shelves.workspace)
        self.entailment = Entailment(self._settings.models.entailment)
        self._reader = Reader(self._settings.models.reader)
        models = self._settings.models.model_dump()
        self._versions = {role: store.version(name) for role, name in models.items()} | {
            "nightclerk": record.code_version(),
            "engine": self._settings.server.url or "in process",
        }

    @cached_property
    def engine(self) -> Engine:
        name, server = self._settings.models.generator, self._settings.server
        if server.url:
            from models.server import Server

            return Server(Chat.load(name), name, server)
        from models.generator import Generator

        return Generator.load(name)

    def answer(self, questions: Sequence[Question]) -> list[MemoFile]:
        return self.write(self.research(questions), self.adapters)

    def research(self, questions: Sequence[Question]) -> list[Researched]:
        """Each vote is taken while the next question is looked up."""
        voting = []
        with ThreadPoolExecutor(1) as beside:
            for question, expansion in zip(questions, self._expansions(questions), strict=True):
                began = time.monotonic()
                sources = selection.select(self._shelves, question, expansion)
                grounds = judgment.grounds(self._shelves, question, sources)
                if grounds.holdings:  # loading changes torch's default type, for every thread
                    self.entailment.load()
                    self._reader.load()
                seconds = time.monotonic() - began
                voting.append(beside.submit(self._voted, question, sources, grounds, seconds))
        found = [vote.result() for vote in voting]
        for each in found:
            began = time.monotonic()
            judgment.settle(each.question, each.sources, each.judged, self.entailment)
            each.seconds.judgment += time.monotonic() - began
        return found

    def _voted(
        self, question: Question, sources: Sources, grounds: Grounds, research: float
    ) -> Researched:
        began = time.monotonic()
        judged = judgment.vote(question, grounds, self.entailment, self._reader)
        seconds = Seconds(research=research, judgment=time.monotonic() - began)
        return Researched(question, sources, judged, seconds)

    def write(self, batch: Sequence[Researched], adapters: registry.Live) -> list[MemoFile]:
        chosen = [registry.chosen(adapters, each.question) for each in batch]
        offered = [
            evidence.select(each.question, each.sources, several=bool(adapter))
            for each, adapter in zip(batch, chosen, strict=True)
        ]
        requests = {
            index: drafting(each.question.question, items, adapter, self._salt(each.question))
            for index, (each, items, adapter) in enumerate(zip(batch, offered, chosen, strict=True))
            if items
        }
        began = time.monotonic()
        written = self.engine.drafts(list(requests.values())) if requests else []
        drafts, share = (
            dict(zip(requests, written, strict=True)),
            (time.monotonic() - began) / max(1, len(written)),
        )
        return [
            self._file(each, offered[index], requests.get(index), drafts.get(index), share)
            for index, each in enumerate(batch)
        ]

    def _salt(self, question: Question) -> str:
        path = self._shelves.workspace.scope(question.matter).root / "cache-salt"
        return (path if path.exists() else write_whole(path, secrets.token_urlsafe(32))).read_text()

    def _file(
        self,
        each: Researched,
        offered: list[Evidence],
        request: Request | None,
        draft: Draft | None,
        drafting_seconds: float,
    ) -> MemoFile:
        question, sources, began = each.question, each.sources, time.monotonic()
        review = verifier.review(draft, offered, self.entailment) if draft else verifier.Review()
        if refusal := sources.refusal or (_OUTSIDE_THE_GRAMMAR if review.outside_grammar else None):
            referred = refusal.model_copy(update={"referred_to": self._settings.answer.librarian})
            memo = compose.refused(question, referred, sources if sources.refusal else None)
        else:
            memo = compose.answered(question, sources, review.verified, each.judged.conclusion)
        shelves = self._shelves.require(question.matter)
        memo.searched, memo.fictional = (
            record.searched(shelves, question),
            self._shelves.workspace.fictional,
        )
        memo.seconds = each.seconds.model_copy(
            update={
                "drafting": drafting_seconds * bool(draft),
                "verification": time.monotonic() - began,
            }
        )
        adapter = request.adapter.name if request and request.adapter else "none"
        return MemoFile(
            question=question,
            scope=sources.scope,
            versions=self._versions | record.generations(shelves) | {"adapter": adapter},
            retrieved=record.retrieved(sources),
            excerpts=record.excerpts(sources, memo),
            evidence=offered,
            prompt=self.engine.prompt(request.messages) if request else "",
            draft=draft,
            verdicts=review.verdicts,
            judgment=each.judged,
            memo=memo,
        )

    def _expansions(self, questions: Sequence[Question]) -> list[str]:
        """HyDE: an imagined answer steers the dense search. It is never evidence."""
        if not self._settings.answer.hyde:
            return [""] * len(questions)
        requests = [
            Request(prompt.imagining(q.question), grammar.A_SENTENCE, salt=self._salt(q))
            for q in questions
        ]
        return [draft.text for draft in self.engine.drafts(requests)]
