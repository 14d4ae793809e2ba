"""The `gate` job: the tables must pass their expectations before they are indexed."""

from indexes import generations
from lake.rows import QualityResult
from lake.scope import Scope
from lake.tables import DOCUMENTS, QUALITY_RESULTS
from law.errors import JobFailed

_LARGEST_DROP = 0.2


def gate(scope: Scope, accept_drop: bool = False) -> list[QualityResult]:
    """Checks the tables, unless this version of them has already passed. Raises on a failure."""
    with scope.lock("corpus"):
        return check(scope, accept_drop)


def check(scope: Scope, accept_drop: bool = False) -> list[QualityResult]:
    """`gate`, for a caller that holds the corpus lock."""
    version, results = DOCUMENTS.version(scope), latest(scope)
    if version >= 0 and not (results and all(result.success for result in results)):
        from quality import expectations

        live = generations.live(scope)
        indexed = live.documents if live and not accept_drop else 0
        results = expectations.check(
            scope, version, min(int(indexed * (1 - _LARGEST_DROP)), max(0, indexed - 2))
        )
        QUALITY_RESULTS.append(scope, results)
    if failed := [
        f"{r.table_name}: {r.expectation} ({r.unexpected} rows)" for r in results if not r.success
    ]:
        raise JobFailed(f"the quality gate failed, so nothing was indexed: {'; '.join(failed)}")
    return results


def latest(scope: Scope) -> list[QualityResult]:
    """The last check of the tables as they now are; empty if there has been none."""
    results = QUALITY_RESULTS.read(scope, f"documents_version = {DOCUMENTS.version(scope)}")
    last = max((result.checked_at for result in results), default=None)
    return [result for result in results if result.checked_at == last]
