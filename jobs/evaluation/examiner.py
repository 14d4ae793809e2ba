"""Puts label rows to the product, and scores what comes back."""

import json
from collections.abc import Sequence
from functools import cached_property
from itertools import batched, groupby
from pathlib import Path
from typing import TYPE_CHECKING

from tqdm import tqdm

from jobs import ask, matters
from jobs.evaluation import label_scores, memo_scores
from jobs.evaluation.memo_scores import Metrics, Row
from jobs.evaluation.standing_set import FAILURES, StandingSet
from jobs.memos import render
from jobs.research import shelves
from jobs.training.registry import Live
from law.errors import BadInput
from law.memo import Memo

if TYPE_CHECKING:
    from jobs.answer.clerk import Clerk


class Examiner:
    def __init__(
        self,
        opened: shelves.Shelves,
        options: dict[str, str] | None = None,
        out: Path | None = None,
    ) -> None:
        self._workspace, self._shelves = opened.workspace, opened
        self._options, self._out = options or {}, out

    @property
    def used_models(self) -> bool:
        return "clerk" in vars(self)

    @cached_property
    def clerk(self) -> "Clerk":
        from jobs.answer.clerk import Clerk

        return Clerk(self._shelves)

    def score(self, rows: Sequence[Row]) -> Metrics:
        """The first row's fields say what kind of file it is."""
        fields = set(rows[0]) if rows else set()
        if "claim" in fields:
            return label_scores.claims(rows, self.clerk.entailment)
        if "gold" in fields:
            if "matter" not in self._options:
                raise BadInput(
                    "these questions are about a matter's documents; add --matter and --user"
                )
            return label_scores.gold_text(self._workspace, rows, self._options)
        if "overruled" in fields:
            return label_scores.overrulings(self._workspace, rows)
        if "force" in fields:
            return label_scores.forces(self._workspace, rows)
        if "question" in fields:
            if any("matter" in row for row in rows):
                raise BadInput("a label row cannot name a matter; give --matter and --user")
            memos = self._memos(rows)
            self._keep_failures(rows, memos)
            return memo_scores.metrics(rows, memos)
        if "citation" in fields:
            return label_scores.citation_forms(rows)
        if rows:
            raise BadInput("the rows are of no kind that eval knows; see docs/evaluation.md")
        return {}

    def standing_set(self) -> tuple[int, Metrics]:
        built = StandingSet(self._workspace)
        rows, failures = built.questions(), StandingSet.failures(self._workspace)
        if not rows:
            return 0, {}
        memos, claims = self._memos(rows), built.claims()
        metrics = memo_scores.metrics(rows, memos) | label_scores.claims(
            claims, self.clerk.entailment
        )
        if failures:
            mended = zip(failures, self._memos(failures), strict=True)
            metrics["mended_count"] = sum(not memo_scores.faults(row, memo) for row, memo in mended)
        self._keep_failures(rows, memos)
        return len(rows) + len(claims) + len(failures), metrics

    def memos(self, rows: Sequence[Row], line_ups: Sequence[Live]) -> list[list[Memo]]:
        """The rows' memos under each line-up of adapters. The research is done once."""
        cells = [{name: str(row[name]) for name in ask.COLUMNS if row.get(name)} for row in rows]
        questions = [ask.from_cells(self._options | each) for each in cells]
        self._shelves.require(self._options.get("matter"))
        by_scope = groupby(zip(rows, questions, strict=True), lambda pair: pair[1].matter)
        size = self._workspace.settings.answer.batch
        batches = [batch for _, pairs in by_scope for batch in batched(pairs, size)]
        written: list[list[Memo]] = [[] for _ in line_ups]
        for batch in tqdm(batches, "Evaluating", unit=" batches", mininterval=5):
            with matters.discreetly(self._workspace.scope(batch[0][1].matter)):
                researched = self.clerk.research([question for _, question in batch])
                for adapters, memos in zip(line_ups, written, strict=True):
                    files = self.clerk.write(researched, adapters)
                    memos += [file.memo for file in files]
            for (row, _), file in zip(batch, files, strict=True):
                if "must_not_see" in row:
                    row["leaked"] = any(
                        r.document_id == row["must_not_see"] for r in file.retrieved
                    )
                elif self._out:
                    render.save(file.memo, "json", self._out)
        return written

    def _memos(self, rows: Sequence[Row]) -> list[Memo]:
        return self.memos(rows, [self.clerk.adapters])[0]

    def _keep_failures(self, rows: Sequence[Row], memos: Sequence[Memo]) -> None:
        """Each failure joins the standing set, unless it holds a matter's words."""
        path, kept = self._workspace.home / FAILURES, StandingSet.failures(self._workspace)
        new = [
            row
            for row, memo in zip(rows, memos, strict=True)
            if memo_scores.faults(row, memo)
            and row not in kept
            and not memo.matter
            and "must_not_see" not in row
            and row.get("standalone") is not False
        ]
        if new:
            path.parent.mkdir(exist_ok=True)
            with path.open("a", encoding="utf-8") as file:
                file.writelines(json.dumps(row) + "\n" for row in new)
