"""Restates a holding by rule, as the plain sentence that an adapter is taught to write."""

import re

from law import citations, voice
from law.draft import is_point

_LEAD_IN = re.compile(
    r"(?i)^(?:(?:accordingly|therefore|thus|hence|consequently|moreover|but|and|so|however|indeed"
    r"|in (?:sum|short|our (?:view|opinion|judgment))|for (?:these|the foregoing) reasons"
    r"|it follows,?(?: then| therefore)?,? that),? )+"
)
_CHANGES = [
    (r"^(?:\(\w{1,4}\) ?)+", ""),  # a subsection's label
    (r"§§ ?", "sections "),
    (r"§ ?", "section "),
    (r"[\"\u201c\u201d\u2018\[\]]", ""),
    (r"\u2019", "'"),
    (r" ?(?:\u2014|--|:) ?", ", "),
    (r", (?:therefore|then|however|of course),", ""),
]
_AUXILIARY = re.compile(
    r"(?P<subject>(?:(?!\b(?:who|which|that|when|where)\b).){3,120}?) "
    r"(?P<verb>is|are|was|were|may|must|does|do|did|can|could)(?: ?not)? (?P<rest>.+)"
)
_NO_RULE = re.compile(
    r"\b(?:[Ww]e|[Oo]ur|us|I|whether|supra|v)\b|^(?:It|That|This|They|He|She) (?!is not true)"
)


def restated(sentence: str) -> str | None:
    """None where no rule gives a sentence that stands alone."""
    text = _LEAD_IN.sub("", voice.asserted(sentence))
    for pattern, replacement in _CHANGES:
        text = re.sub(pattern, replacement, text)
    text = " ".join(text.split())
    text = text[:1].upper() + text[1:]
    return text if is_point(text) and not (_NO_RULE.search(text) or citations.find(text)) else None


def as_question(clause: str) -> str:
    """ "the toll is not valid" becomes "Is the toll valid?", so that its form gives no answer away."""
    if parts := _AUXILIARY.fullmatch(clause):
        return f"{parts['verb'].capitalize()} {parts['subject']} {parts['rest']}?"
    return f"Is it the law that {clause}?"
