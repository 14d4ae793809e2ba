"""Restates a holding by rule, as the plain sentence that an adapter is taught to write."""

import re

from law import citations
from law.draft import is_point

_CITE, _SECTION = "\ue010", "\ue011"
_LONG = 300
_LEAD_IN = re.compile(
    r"(?i)^(?:(?:accordingly|therefore|thus|hence|consequently|moreover|but|and|so|however|indeed"
    r"|in (?:sum|short|our (?:view|opinion|judgment))|for (?:these|the foregoing) reasons"
    r"|it follows,?(?: then| therefore)?,? that),? )+"
)
_WE = (
    r"(?i)(?:(?!\b(?:not|no|if|were|unless|nor|whether)\b)[^;\"\u201c])*?\bwe(?:,? (?:\w+ly"
    r"|therefore|thus|now|also|today|must|then),?)* "
)
_THAT = (
    r"(?:,? (?:\w+ly|therefore|then|today|however))?(?:, [^,]{0,60},"
    r"|,)? that,? (?!of )(?:in any event, )?"
)
_HELD = re.compile(
    rf"{_WE}(?:hold|conclude|decide|find|agree|believe|think(?: it (?:\w+ )?(?:plain|clear))?"
    r"|are (?:\w+ly )?(?:of (?:the )?opinion|persuaded|convinced|satisfied|\w+ to (?:hold"
    rf"|conclude))){_THAT}(.+)"
)
_DENIED = re.compile(
    rf"(?:{_WE.removeprefix('(?i)')}(?:(?:do not|cannot|are unable to) (?:think|believe|say"
    r"|agree|conclude|find)"
    rf"|(?:find|see) no \w+ for \w+ing|reject the \w+)|nor (?:do|can) we \w+){_THAT}(.+)",
    re.IGNORECASE,
)
_HELD_TO_BE = re.compile(
    rf"{_WE}(?:hold|find) (?!that)(.{{10,200}}?),? (?:to be (.+)|((?:un)?constitutional"
    r"|(?:in)?valid|void)(\b.*))"
)
_SECOND_HALF = re.compile(
    r"; (?!provided|but|except|unless|if)|,? and(?:,? \w+ly,?)? (?:that"
    r"|(?:we )?(?:therefore )?(?:reverse|affirm|remand|vacate))\b"
    r"|,? (?:because|since) "
)
_CHANGES = [
    (r"^(?:\(\w{1,4}\) ?)+", ""),  # a subsection's label
    (
        rf",? (?:[Ss]ee(?: also)?|[Cc]f\.|as (?:we )?\w+ in) {_CITE},?|, [{_CITE}{_SECTION}],?"
        rf"| \([^()]*[{_CITE}{_SECTION}][^()]*\)",
        "",
    ),
    (_SECTION, "the statute"),
    (r", supra,", ""),
    (r"§§ ?", "sections "),
    (r"§ ?", "section "),
    (r"[\"\u201c\u201d\u2018`\[\]]", ""),
    (r"\u2019", "'"),
    (r" ?(?:\u2014|--|:) ?", ", "),
    (r", (?:therefore|then|however|of course),", ""),
]
_NO_RULE = re.compile(
    r"\b(?:[Ww]e|[Oo]ur|us|I|whether|answer|supra|v)\b|^(?:It|That|This|They|He"
    r"|She) (?!is not true)"
)
_AUXILIARY = re.compile(
    r"(?P<subject>(?:(?!\b(?:who|which|that|when|where)\b).){3,120}?) "
    r"(?P<verb>is|are|was|were|may|must|does|do|did|can|could)(?: ?not)? (?P<rest>.+)"
)


def restated(sentence: str) -> str | None:
    """None where no rule gives a sentence that stands alone."""
    for cite in reversed(citations.find(sentence)):
        sentence = (
            sentence[: cite.start]
            + (_CITE if cite.kind == "case" else _SECTION)
            + sentence[cite.end :]
        )
    unframed = _unframed(sentence)
    clause = _LEAD_IN.sub("", unframed)
    whole = _tidied(clause)
    if unframed == sentence or (whole and len(whole) <= _LONG and "and that" not in whole):
        return whole
    # The first of two holdings, or a holding without its reasons, is still what was held.
    half = _SECOND_HALF.search(clause, 60)
    return (half and _tidied(f"{clause[: half.start()]}.")) or whole


def _unframed(sentence: str) -> str:
    if held := _HELD.fullmatch(sentence):
        return held[1]
    if denied := _DENIED.fullmatch(sentence):
        return f"It is not true that {denied[1]}"
    if held := _HELD_TO_BE.fullmatch(sentence):
        verb = "are" if re.match(r"(?:the |these |those )?(?:\w+ )?\w+[^su]s\b", held[1]) else "is"
        return f"{held[1]} {verb} {held[2] or held[3] + held[4]}"
    return sentence


def _tidied(text: str) -> str | None:
    for pattern, replacement in _CHANGES:
        text = re.sub(pattern, replacement, text)
    text = " ".join(text.split())
    text = text[:1].upper() + text[1:]
    return text if is_point(text) and not _NO_RULE.search(text) else None


def as_question(clause: str) -> str:
    """ "the toll is not valid" becomes "Is the toll valid?", so that its form gives no answer away."""
    if parts := _AUXILIARY.fullmatch(clause):
        return f"{parts['verb'].capitalize()} {parts['subject']} {parts['rest']}?"
    return f"Is it the law that {clause}?"
