"""Takes a batch of questions from research to verified memos."""

from collections.abc import Sequence
from functools import cached_property

from jobs.answer import compose, evidence, judgment, record, selection
from jobs.answer.file import MemoFile
from jobs.research.shelves import Shelves
from law import dates, jurisdictions
from law.memo import Memo, Question
from models import grammar, prompt, store
from models.cross_encoders import Entailment
from models.generator import Generator, Request
from models.reader import Reader
from quality import verifier


class Clerk:
    def __init__(self, shelves: Shelves) -> None:
        self._shelves, self._settings = shelves, shelves.workspace.settings
        models = self._settings.models.model_dump()
        self._versions = {role: store.version(name) for role, name in models.items()}
        self._versions["nightclerk"] = record.code_version()

    @cached_property
    def entailment(self) -> Entailment:
        return Entailment(self._settings.models.entailment)

    @cached_property
    def reader(self) -> Reader:
        return Reader(self._settings.models.reader)

    @cached_property
    def generator(self) -> Generator:
        return Generator(self._settings.models.generator)

    def answer(self, questions: Sequence[Question]) -> list[MemoFile]:
        expansions = self._expansions(questions)
        found = [
            selection.select(self._shelves, q, text)
            for q, text in zip(questions, expansions, strict=True)
        ]
        offered = [evidence.select(q, sources) for q, sources in zip(questions, found, strict=True)]
        requests = {
            index: Request(prompt.messages(items), grammar.for_evidence(items))
            for index, items in enumerate(offered)
            if items
        }
        drafts = dict(
            zip(
                requests,
                self.generator.drafts(list(requests.values())) if requests else [],
                strict=True,
            )
        )
        files = []
        for index, (question, sources) in enumerate(zip(questions, found, strict=True)):
            draft = drafts.get(index)
            review = (
                verifier.review(draft, offered[index], self.entailment)
                if draft
                else verifier.Review()
            )
            judged = judgment.Judgment()
            if sources.refusal:
                referred = sources.refusal.model_copy(
                    update={"referred_to": self._settings.answer.librarian}
                )
                memo = compose.refused(question, referred, sources)
            else:
                judged = judgment.judge(
                    self._shelves, question, sources, self.entailment, self.reader
                )
                memo = compose.answered(question, sources, review.verified, judged.conclusion)
            file = MemoFile(
                question=question,
                scope=sources.scope,
                versions=self._versions | self._generations(question),
                retrieved=record.retrieved(sources),
                excerpts=record.excerpts(sources, memo),
                evidence=offered[index],
                prompt=self.generator.prompt(requests[index].messages) if draft else "",
                draft=draft,
                verdicts=review.verdicts,
                judgment=judged,
                memo=self._stamped(memo, question),
            )
            files.append(file)
        return files

    def _expansions(self, questions: Sequence[Question]) -> list[str]:
        """HyDE: an imagined answer steers the dense search. It is never evidence."""
        if not self._settings.answer.hyde:
            return [""] * len(questions)
        requests = [Request(prompt.imagining(q.question), grammar.A_SENTENCE) for q in questions]
        return [draft.text for draft in self.generator.drafts(requests)]

    def _generations(self, question: Question) -> dict[str, str]:
        shelves = self._shelves.require(question.matter)
        return {
            "matter_index" if shelf.catalog.scope.matter else "library_index": str(
                shelf.published.generation
            )
            for shelf in shelves
        }

    def _stamped(self, memo: Memo, question: Question) -> Memo:
        searched = []
        for shelf in self._shelves.require(question.matter):
            row, own = shelf.published, shelf.catalog.scope.matter
            if own or question.forum:
                searched.append(
                    f"Searched {'this matter' if own else 'the library'}: {row.documents:,} "
                    f"documents, indexed on {dates.spell(row.published_at)} at "
                    f"{row.published_at:%H:%M} UTC."
                )
        if question.forum:
            forum, day = jurisdictions.get(question.forum).name, dates.spell(question.as_of)
            searched.append(f"The scope was the law of {day} for this forum: {forum}.")
        return memo.model_copy(
            update={"searched": " ".join(searched), "fictional": self._shelves.workspace.fictional}
        )
