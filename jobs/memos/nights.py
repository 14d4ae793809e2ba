"""Each day's memos as HTML under one index page, inside their own scope."""

from datetime import date, datetime, time, timedelta

from jobs.memos import render
from lake.scope import Scope
from lake.tables import MEMOS
from law import dates

_DAYS_LOOKED_BACK = 7


def publish(scope: Scope) -> None:
    """Writes the days whose page is missing or older than their last memo, as after a kill."""
    recent = _from(date.today() - timedelta(days=_DAYS_LOOKED_BACK))
    written = sorted(at.astimezone() for at in MEMOS.column(scope, "answered_at", recent))
    for day, latest in {at.date(): at for at in written}.items():
        folder = scope.root / "nights" / day.isoformat()
        page = folder / "index.html"
        published = page.stat().st_mtime if page.exists() else 0
        if published < latest.timestamp():
            memos = MEMOS.read(scope, f"{_from(day)} AND NOT {_from(day + timedelta(days=1))}")
            memos.sort(key=lambda memo: memo.answered_at)
            for memo in memos:
                if memo.answered_at.timestamp() > published:
                    render.save(memo, "html", folder)
            render.save_index(memos, f"Memoranda of {dates.spell(day)}", folder)


def _from(day: date) -> str:
    return f"(answered_at >= '{datetime.combine(day, time()).astimezone().isoformat()}')"
