"""Checks a draft against its evidence. It trusts neither the model nor the grammar."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from law import abridging
from law.draft import DECLINED, POINT, Draft, Evidence
from law.memo import OWN_WORDS
from law.records import Record
from quality import support
from quality.support import Entailment

_QUOTATION = re.compile(r'\[(cite_\d+)\] "(.+)"')
_CITES_OR_QUOTES = re.compile(r'cite_\d|\bvs?\.? [A-Z]|[§"\u201c\u201d]|\d+ U\.? ?S\b')


class Verdict(Record):
    check: str
    passed: bool
    text: str = ""
    detail: str = ""


@dataclass(frozen=True)
class Finding:
    evidence: Evidence
    quotation: str
    point: str


@dataclass
class Review:
    verdicts: list[Verdict] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)
    """Empty unless the whole draft is well formed, and all its ids and quotations are real."""
    verified: list[Finding] = field(default_factory=list)
    """Those whose sentences may be delivered: none, if any check failed."""

    @property
    def faults(self) -> list[Verdict]:
        return [verdict for verdict in self.verdicts if not verdict.passed]

    @property
    def outside_grammar(self) -> bool:
        """True for a draft that no engine under the grammar could have written."""
        return any(v.check in ("not_empty", "cited", "id", "quotation") for v in self.faults)

    def record(self, check: str, passed: bool, text: str, fault: str) -> bool:
        self.verdicts.append(
            Verdict(check=check, passed=passed, text=text, detail="" if passed else fault)
        )
        return passed


def review(draft: Draft, evidence: Sequence[Evidence], entailment: Entailment) -> Review:
    if draft.text.strip() == DECLINED.strip():
        return Review([Verdict(check="source", passed=False, detail="the model declined them all")])
    result, passed = check_form(draft, evidence), []
    for finding in result.findings:
        fault = abridging.fault(finding.quotation, finding.point)
        if result.record("faithful", not fault, finding.point, fault or ""):
            point = abridging.nearest(finding.quotation, finding.point)
            (checked,) = support.check([(finding.quotation, point)], entailment)
            result.record("support", checked.supported, point, checked.fault)
            passed.append(replace(finding, point=point))
    result.verified = [] if result.faults else passed
    return result


def check_form(draft: Draft, evidence: Sequence[Evidence]) -> Review:
    """The deterministic half: ids, quotations, speakers, and a quotation under every claim."""
    result, by_id = Review(), {item.id: item for item in evidence}
    lines = draft.text.strip().split("\n") if draft.text.strip() else []
    result.record("finished", draft.finished, "", "the draft was cut off")
    result.record("not_empty", bool(lines), "", "the draft is empty")
    findings = []
    for first, second in zip(lines[::2], [*lines[1::2], ""], strict=False):
        quoted = _QUOTATION.fullmatch(first)
        point = second.removeprefix(POINT).strip() if second.startswith(POINT) else ""
        cited = bool(quoted and point)
        result.record("cited", cited, second or first, "a claim and its quotation are not paired")
        if not (quoted and point):
            continue
        item = by_id.get(quoted[1])
        result.record("id", item is not None, quoted[1], "the draft cites an id it was not given")
        if item is None:
            continue
        result.record(
            "quotation", quoted[2] in item.sentences, quoted[2], "the passage does not say this"
        )
        result.record(
            "speaker", item.speaker in OWN_WORDS, quoted[2], f"the speaker is the {item.speaker}"
        )
        result.record(
            "plain",
            not _CITES_OR_QUOTES.search(point),
            point,
            "the sentence cites or quotes by itself",
        )
        findings.append(Finding(item, quoted[2], point))
    result.findings = [] if result.faults else findings
    return result
