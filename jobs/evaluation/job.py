"""Scores label files or, given none, the standing set; and stores each result."""

import json
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from pathlib import Path

from jobs import matters
from jobs.evaluation import approval, bounds, label_files
from jobs.evaluation.examiner import Examiner
from jobs.evaluation.memo_scores import Metrics
from jobs.research import shelves
from jobs.workspace import Workspace
from lake.rows import Evaluation
from lake.table import literal
from lake.tables import EVALUATIONS
from law.errors import BadInput


def evaluate(
    workspace: Workspace, files: Sequence[Path], options: dict[str, str], out: Path | None
) -> Iterator[Evaluation]:
    labelled = [(path.name, label_files.read(path)) for path in files]
    scope = matters.entered(workspace, options.get("matter"), options.get("user"))
    with shelves.opened(workspace) as opened:
        examiner = Examiner(opened, options, out)
        for name, rows in labelled or [(approval.STANDING_SET, [])]:
            try:
                count, metrics = (
                    (len(rows), examiner.score(rows)) if files else examiner.standing_set()
                )
            except KeyError as missing:
                raise BadInput(
                    f"{name} has a row without {missing}; give every row the same fields"
                ) from None
            broken = bounds.broken(metrics)
            if not count or not (files or "passed_ordinary" in metrics):
                broken.append("the set is empty")
            result = Evaluation(
                file=name,
                setup=approval.setup_of(workspace.settings) if examiner.used_models else "",
                rows=count,
                metrics=json.dumps(metrics),
                passed=not broken and (bool(files) or _no_worse(workspace, metrics, broken)),
                broken=broken,
                evaluated_at=datetime.now(UTC),
            )
            workspace.create()
            EVALUATIONS.append(scope, [result])
            yield result


def _no_worse(workspace: Workspace, metrics: Metrics, broken: list[str]) -> bool:
    """A failure that was once mended must stay mended."""
    earlier = EVALUATIONS.read(
        workspace.library, f"file = {literal(approval.STANDING_SET)} AND passed"
    )
    last = json.loads(max(earlier, key=lambda run: run.evaluated_at).metrics) if earlier else {}
    if metrics.get("mended_count", 0) < last.get("mended_count", 0) and "mended_count" in metrics:
        broken.append("mended_count")
    return not broken
