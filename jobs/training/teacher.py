"""The points that an adapter is taught. Each has passed the verifier that memos must pass."""

from collections.abc import Sequence
from itertools import batched

from tqdm import tqdm

from jobs.answer.clerk import Clerk
from law.draft import POINT, Draft, Evidence, quotation_line
from law.restating import restated
from models import grammar, prompt
from models.engine import Request
from quality import verifier

_IN_A_BATCH = 24


def points(clerk: Clerk, holdings: Sequence[str]) -> dict[str, str]:
    """By rule where that verifies, and otherwise the base model's own, where that does."""
    offered = {text: [Evidence.alone("cite_41", text)] for text in holdings}

    def verified(text: str, draft: Draft) -> dict[str, str]:
        findings = verifier.review(draft, offered[text], clerk.entailment).verified
        return {finding.quotation: finding.point for finding in findings}

    found: dict[str, str] = {}
    for text in tqdm(offered, "Checking examples", mininterval=5):
        if point := restated(text):
            ruled = f"{quotation_line('cite_41', text)}\n{POINT}{point}\n"
            found |= verified(text, Draft(text=ruled, finished=True))
    hard = sorted(offered.keys() - found.keys(), key=lambda text: (len(text), text))
    for batch in tqdm(list(batched(hard, _IN_A_BATCH)), "Drafting examples", mininterval=5):
        requests = [
            Request(prompt.restating(offered[t]), grammar.for_evidence(offered[t]), salt="training")
            for t in batch
        ]
        for text, draft in zip(batch, clerk.engine.drafts(requests), strict=True):
            found |= verified(text, draft)
    return found
