"""Whether a quotation supports a sentence: rules first, then a model that did not write it."""

import re
from collections.abc import Sequence
from typing import NamedTuple, Protocol

from law import frames

_NUMBER_WORDS = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
    fifteen sixteen seventeen eighteen nineteen twenty""".split()
_VALUES = {word: value for value, word in enumerate(_NUMBER_WORDS)} | {
    "thirty": 30,
    "forty": 40,
    "fifty": 50,
    "sixty": 60,
    "ninety": 90,
}
_NEGATION = re.compile(
    r"(?i)\b(?:not|no|never|nor|neither|nothing|none|cannot|without|only|solely|unless|except"
    r"|refrain|reject\w*|den(?:y|ie[sd])|forbid\w*|prohibit\w*|bar(?:s|red)?"
    r"|exclud\w+|exempt|void|un(?:constitutional|lawful|reasonable|enforceable|able)|in(?:valid"
    r"|applicable|admissible)|lacks?)\b|n't\b"
)
_NOT = re.compile(r"(?i)\b(?:not|no|never|cannot)\b|n't\b")
_DUTY = re.compile(r"(?i)\b(?:must|shall|is required|are required|has to|have to)\b(?! not)")
_ANY_DUTY = re.compile(
    r"(?i)\b(?:must|shall|will|should|requir\w+|obliga?\w+|agrees?|undertakes?|covenants?|duty"
    r"|entitled|only|provided|mandat\w+|compel\w*|command\w*|necessary)\b"
)
_LEAVE = re.compile(r"(?i)\bmay\b(?! not)")
_BAN_WITH_EXCEPTION = re.compile(r"(?i)\b(?:not|no)\b[^.]*\b(?:except|without)\b")
_GRANT = re.compile(
    r"(?i)(?<!as )\bmay\b(?! not)|\b(?:permitted|entitled|free|not apply|not include)\b"
)
_EXCLUSIVE = re.compile(r"(?i)\b(?:only|solely|exclusively)\b")
_ANY_LIMIT = re.compile(
    r"(?i)\b(?:only|sole|solely|exclusive\w*|alone|unless|except|other than|limited to|confined"
    r"|not?)\b"
)
ENTAILED = 0.9


class Entailment(Protocol):
    def judge(self, pairs: Sequence[tuple[str, str]]) -> list[tuple[float, float]]: ...


class Support(NamedTuple):
    supported: bool
    fault: str = ""


def rule_fault(evidence: str, claim: str) -> str | None:
    """What an entailment model is known to miss."""
    if extra := _numbers(claim, words=False) - _numbers(evidence, words=True):
        return f"the number {min(extra)} is not in the quotation"
    if _NOT.search(claim) and not _NEGATION.search(evidence):
        return "the sentence denies something and the quotation does not"
    if _negation_flipped(evidence, claim):
        return "the sentence and the quotation differ by a negation"
    if _DUTY.search(claim) and _LEAVE.search(evidence) and not _ANY_DUTY.search(evidence):
        return 'the quotation says "may" and the sentence says "must"'
    if (
        _LEAVE.search(claim)
        and _BAN_WITH_EXCEPTION.search(evidence)
        and not _GRANT.search(evidence)
    ):
        return "the sentence makes a permission out of the exception to a ban"
    if _EXCLUSIVE.search(claim) and not _ANY_LIMIT.search(evidence):
        return 'the sentence says "only" and the quotation does not'
    return None


def check(pairs: Sequence[tuple[str, str]], entailment: Entailment) -> list[Support]:
    """For each quotation and sentence."""
    pairs = [(frames.asserted(evidence), claim) for evidence, claim in pairs]
    faults = [rule_fault(*pair) for pair in pairs]
    chances = iter(
        entailment.judge([pair for pair, fault in zip(pairs, faults, strict=True) if not fault])
    )
    results = []
    for fault in faults:
        if fault is None and (follows := next(chances)[0]) < ENTAILED:
            fault = f"the quotation does not entail the sentence (probability {follows:.2f})"
        results.append(Support(fault is None, fault or ""))
    return results


def _numbers(text: str, words: bool) -> set[str]:
    """In a claim, "one" is too often a pronoun to count."""
    spelled = {
        str(_VALUES[w])
        for w in re.findall(r"[a-z]+", text.lower())
        if w in _VALUES and (words or w != "one")
    }
    return spelled | {digits.replace(",", "") for digits in re.findall(r"\d+(?:[,.]\d+)*", text)}


def _negation_flipped(evidence: str, claim: str) -> bool:
    """The same five words run on either side of a "not" in one text, and without it in the other."""
    ours, theirs = _windows(claim), _windows(evidence)
    return any(
        window in theirs and not negated & theirs[window] for window, negated in ours.items()
    )


def _windows(text: str) -> dict[tuple[str, ...], set[bool]]:
    """Each run of five other words, with whether a negation stood inside it."""
    words: list[str] = []
    negated_before: set[int] = set()
    for word in re.findall(r"\w+", re.sub(r"(?i)\bcannot\b", "can not", text.lower())):
        if word in ("not", "no", "never"):
            negated_before.add(len(words))
        elif word not in ("do", "does", "did"):
            words.append(re.sub(r"(?:e?s|e?d|e)$", "", word))
    windows: dict[tuple[str, ...], set[bool]] = {}
    for start in range(len(words) - 4):
        inside = bool(negated_before & set(range(start + 1, start + 5)))
        windows.setdefault(tuple(words[start : start + 5]), set()).add(inside)
    return windows
