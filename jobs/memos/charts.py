"""The small bar charts at the head of an index page."""

from collections import Counter
from collections.abc import Sequence
from statistics import fmean

from law.memo import Memo, Seconds


def of(memos: Sequence[Memo]) -> dict[str, dict[str, float]]:
    """Each chart's title, with its bars."""
    outcomes = Counter(
        memo.conclusion or ("authorities set out" if memo.status == "answered" else memo.status)
        for memo in memos
    )
    reasons = Counter(m.refusal.reason for m in memos if m.refusal and m.status == "refused")
    charts: dict[str, dict[str, float]] = {
        "Outcomes": dict(outcomes.most_common()),
        "Why refused": dict(reasons.most_common()),
        "Seconds a question": {
            stage: round(fmean(getattr(memo.seconds, stage) for memo in memos), 2)
            for stage in Seconds.model_fields
        },
    }
    return {title: bars for title, bars in charts.items() if any(bars.values())}
