"""Checks a draft against its evidence. It trusts neither the model nor the grammar."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from law.draft import DECLINED, LONGEST_POINT, POINT, Draft, Evidence
from law.memo import OWN_WORDS
from law.records import Record
from quality import support
from quality.support import Entailment

_QUOTATION = re.compile(r'\[(cite_\d+)\] "(.+)"')
_CITES_OR_QUOTES = re.compile(r'cite_\d|\bvs?\.? [A-Z]|[§"\u201c\u201d]|\d+ U\.? ?S\b')
_ANSWERS = re.compile(r"(?i)^(?:yes|no)\b[,.;]|\bthe answer\b")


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
    result = check_form(draft, evidence)
    checked = support.check([(each.quotation, each.point) for each in result.findings], entailment)
    for finding, (_, unsupported) in zip(result.findings, checked, strict=True):
        fault = _no_rule(finding) or unsupported
        result.record("support", not fault, finding.point, fault)
    result.verified = [] if result.faults else result.findings
    return result


def _no_rule(finding: Finding) -> str | None:
    """Why a sentence, even one that follows from its quotation, may not stand in a memo."""
    point = finding.point
    faults = {
        "states a conclusion, which only the checks may do": _ANSWERS.search(point),
        "restates a question": re.search(r"\bwhether\b(?! or)", point),
        "stops at an abbreviation": f" {point.split()[-1]} " in finding.quotation,
        "was cut off at the limit of its length": len(point) >= LONGEST_POINT - 1,
    }
    return next((f"the sentence {fault}" for fault, found in faults.items() if found), None)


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
