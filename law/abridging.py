"""What a memo's own sentence may leave out of its quotation. It may add, change and move nothing.

An entailment model passes "the Act is void" for "the Act, as applied here, is void". So every word
must stay unless it is of a kind that is known to limit nothing.
"""

import re
from difflib import SequenceMatcher
from functools import lru_cache

from law import citations, frames
from law.draft import LONGEST_EVIDENCE, is_point

_CITE = "\ue010"
_FEWEST_LEFT_OUT = 2
# In order. A citation that is part of the grammar stays, and then no abridgement can be written.
_PLAINER = [
    (rf" \((?:[Ss]ee |[Cc]f\. )?{_CITE}\)", ""),
    (rf"[,;] (?:see(?: also)? |cf\. ){_CITE}(?:; {_CITE})*(?=[,.])", ""),
    (rf",(\W?) {_CITE}(?:; {_CITE})*\.$", r"\1."),
    (r", supra,", ","),
    (r", (?:therefore|however|of course|accordingly),", ""),
    (r"\b(Mrs?|Dr|Co|Corp|Inc|No|Art)\.(?!$)", r"\1"),
    (r"§§ ?", "sections "),
    (r"§ ?", "section "),
    (r"[\"\u201c\u201d\u2018\u2019`]", "'"),
    (r"\.('+)$", r"\1."),
    (r"(?<=\d)(?:\u2013|\u2014|--)(?=\d)", "-"),
    (r" ?(?:\u2014|--) ?", ", "),
]
_THUS = r"(?:(?:accordingly|therefore|thus|consequently),? )?"
_ORDER = re.compile(
    rf"[,;]? and,? {_THUS}we {_THUS}(?:reverse|affirm|vacate)(?: and remand)?(?: (?:the|its)"
    r" (?:judgments?|decision)(?: below| before us| of the [A-Z]\w+"
    r"(?: of)?(?: [A-Z]\w+)?)?)?(?=\.$)"
)
# After a negation or a condition, "because" can be part of the rule.
_BEFORE_A_REASON = re.compile(
    r"((?:(?!\b(?:not|no|never|cannot|if|when|where|unless)\b).){40,}), because\b"
    r"(?:(?!\b(?:but|only|if|unless|except)\b)[^,;])*"
)
# The "that" of "we hold that A, and that B" goes with the frame, where no other verb can own it.
_SECOND_HOLDING = re.compile(
    r"^((?:(?!\b(?:that|show|prov[ei]|f[io]u?nd|evidence|establish|alleg|claim|kn[oe]w|belie"
    r"|determin|conclu|sa[iy]|demonstrat|h[eo]ld|assum|argu|contend|notice|requir)).)*, and)"
    r" that (?=(?:the|an?|its?|no|such|[A-Z]\w+)\b)"
)
_NOT_ALONE = re.compile(
    r"\b(?:[Ww]e|[Oo]ur|us|I|(?:question|issue)s? (?:\w+ ){0,4}whether|answer\w*|supra|vs?)\b"
    r"|^(?:Its?|That|They|Their|He|His|She|Her)\b(?! (?:is|was) (?:not )?\w+ (?:to|for|that)\b)"
    r"|^(?:This|These|Those|Such) (?:is|are|was|were)\b"
    r"|^(?:Is|Are|Was|Were|Does|Do|Did|Has|Have|Must|May|Can|Cannot|Should|Would|Will|Also|And|Or"
    r"|Among|As well)\b"
    # What is left of a second holding, or of a second thing that the court does.
    rf"|(?:;|\b(?:and|but|or),?) {_THUS}(?:that|reverse|affirm|remand|vacate|deny|grant|dismiss"
    r"|decline|disagree|overrule|reject|hold|conclude|find|leave|express|(?:do|need) not (?:reach"
    r"|decide|address|consider))\b"
)
_SAME = {"this": "the", "these": "the", "upon": "on"}


@lru_cache(maxsize=1024)
def abridgements(quotation: str) -> tuple[str, ...]:
    """Every sentence that may stand for the quotation, shortest first."""
    if len(quotation) > LONGEST_EVIDENCE:
        return ()
    whole = _plain(quotation)
    if not frames.is_removable(whole):
        return ()
    held = _ORDER.sub("", _SECOND_HOLDING.sub(r"\1 ", frames.asserted(whole)))
    reasoned = _BEFORE_A_REASON.fullmatch(held)
    found = [f"{reasoned[1]}.", held] if reasoned else [held]
    most_words = len(_words(whole)) - _FEWEST_LEFT_OUT
    return tuple(
        text
        for text in found
        if len(_words(text)) <= most_words and is_point(text) and not _NOT_ALONE.search(text)
    )


def nearest(quotation: str, point: str) -> str:
    """The abridgement most like the point, with the court's own commas: one can change a meaning."""
    written = _words(point)
    return max(
        abridgements(quotation),
        key=lambda text: SequenceMatcher(None, _words(text), written, autojunk=False).ratio(),
    )


def fault(quotation: str, point: str) -> str | None:
    """How the point departs from the nearest abridgement, if it does."""
    if not abridgements(quotation):
        return "nothing can safely be left out of the quotation"
    wanted, written = _words(nearest(quotation, point)), _words(point)
    changes = SequenceMatcher(None, wanted, written, autojunk=False).get_opcodes()
    for change, start, end, first, last in changes:
        if change == "delete":
            return f'the sentence leaves out "{" ".join(wanted[start:end])}"'
        if change != "equal":
            return f'the quotation does not say "{" ".join(written[first:last])}" there'
    return None


def _plain(text: str) -> str:
    for cite in reversed(citations.find(text)):
        text = text[: cite.start] + _CITE + text[cite.end :]
    for pattern, replacement in _PLAINER:
        text = re.sub(pattern, replacement, text)
    return " ".join(text.split())


def _words(text: str) -> list[str]:
    words = re.findall(r"[\w$%]+", text.lower().replace(" and that ", " and "))
    return [_SAME.get(word, word) for word in words]
