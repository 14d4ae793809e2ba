"""A candidate against what is live, on held-out examples and on the standing set."""

from collections.abc import Sequence
from pathlib import Path

from jobs.answer.clerk import Clerk
from jobs.evaluation import bounds, memo_scores
from jobs.evaluation.examiner import Examiner
from jobs.evaluation.label_scores import share
from jobs.evaluation.memo_scores import Metrics, Row
from jobs.training import registry
from jobs.training.examples import Example
from law import jurisdictions
from law.draft import DECLINED, Evidence
from models.engine import drafting
from quality import verifier


def hold(
    examiner: Examiner,
    rows: Sequence[Row],
    held_out: Sequence[Example],
    candidate: Path,
    jurisdiction: str | None,
) -> tuple[Metrics, Metrics, list[str]]:
    """The candidate's scores, the live scores, and why the candidate loses: nothing, if it wins."""
    live = examiner.clerk.adapters
    incumbent = next((live[c] for c in jurisdictions.lineage(jurisdiction) if c in live), None)
    line_ups: list[registry.Live] = [live | {jurisdiction: candidate}, live]
    ours, theirs = (
        memo_scores.metrics(rows, memos) | {"held_out": _right(examiner.clerk, held_out, adapter)}
        for memos, adapter in zip(
            examiner.memos(rows, line_ups), (candidate, incumbent), strict=True
        )
    )
    reasons = [f"{name} is outside the gate's bounds" for name in bounds.broken(ours)]
    reasons += [f"{name} is worse than live" for name in bounds.worse(ours, theirs)]
    if "passed_ordinary" not in ours or not held_out:
        reasons.append("the library is too small to measure it")
    return ours, theirs, reasons


def _right(clerk: Clerk, examples: Sequence[Example], adapter: Path | None) -> float:
    """The share where it declines rightly, or picks the right source and its point verifies.

    Code chooses for the base, as it does in a memo, so the base is shown the right source alone.
    """
    requests = [
        drafting(e.question, e.evidence if adapter else _answering(e), adapter, "held-out")
        for e in examples
    ]
    return share(
        draft.text.split("\n")[0] == example.answer.split("\n")[0]
        and (
            example.answer == DECLINED
            or verifier.review(draft, example.evidence, clerk.entailment).verified
        )
        for example, draft in zip(examples, clerk.engine.drafts(requests), strict=True)
    )


def _answering(example: Example) -> list[Evidence]:
    return [item for item in example.evidence if item.id in example.answer] or example.evidence
