"""The gate's bounds, and which way each metric is better."""

from jobs.evaluation.memo_scores import Metrics

# Each metric that a set has must lie within its bounds.
_BOUNDS = {
    "passed_ordinary": (0.8, 1.0),
    "passed_fabrication": (0.99, 1.0),
    "passed_jurisdiction": (0.9, 1.0),
    "wrong_conclusions": (0.0, 0.04),
    "forbidden_count": (0, 0),
    "leak_count": (0, 0),
    "failed_count": (0, 0),
    "accept_contradicted": (0.0, 0.02),
    "accept_unrelated": (0.0, 0.03),
    "accept_negated": (0.0, 0.03),
}


def broken(metrics: Metrics) -> list[str]:
    return [n for n, (low, high) in _BOUNDS.items() if not low <= metrics.get(n, low) <= high]


def worse(metrics: Metrics, than: Metrics) -> list[str]:
    def gain(name: str) -> float:
        lower_is_better = any(word in name for word in ("wrong", "_count", "quotations_only"))
        return (metrics.get(name, 0) - than[name]) * (-1 if lower_is_better else 1)

    return [name for name in than if name != "vague_refused" and gain(name) < 0]
