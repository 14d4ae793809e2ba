"""What a memo's own sentence may leave out of its quotation. It may add, change and move nothing.

An entailment model passes "the Act is void" for "the Act, as applied here, is void". So every word
must stay unless it is of a kind that is known to limit nothing.
"""

import re
from collections.abc import Iterator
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
    (r"[\"\u201c\u201d`]|\u2018(.*?)\u2019(?!\w)", r"\1"),
    (r"\u2019", "'"),
    (r" ?(?:\u2014|--) ?", ", "),
]
_ORDERS = r"(?:reverse|affirm|remand|vacate|do not reach)\b"
_THUS = r"(?:accordingly|therefore|thus|consequently),? "
_DISPOSITION = re.compile(
    rf"[,;]? and,? (?:(?:{_THUS})?we (?:{_THUS})?{_ORDERS}|{_THUS}{_ORDERS}"
    rf"|{_ORDERS}(?:\.$| (?:the|its) (?:judgment|decision)s? (?:below|of the))"
    r"|(?:that )?(?:the|its) (?:judgments?|decrees?)\b[\w' ]* (?:is|are|be) (?:\w+ )?(?:reversed"
    r"|affirmed|vacated)\b)"
)
_REASON = re.compile(
    r", (?:because|(?:since|for) (?:it|they|he|she|there)"
    r"|since [^,;]* (?:is|are|was|were|has|have))\b[^,;]*$"
)
# The "that" of "we hold that A, and that B" goes with the frame, where it can belong to no other verb.
_SECOND_HOLDING = re.compile(
    r"^((?:(?! that ).)* and) that (?=(?:the|an?|its?|no|such|[A-Z]\w+)\b)"
)
_SHORTEST_HOLDING = 40
_NOT_ALONE = re.compile(
    r"\b(?:[Ww]e|[Oo]ur|us|I|(?:question|issue)s? (?:\w+ ){0,4}whether|answer\w*|supra|vs?)\b"
    r"|^(?:Its?|That|They|Their|He|His|She|Her)\b(?! (?:is|was) (?:not )?\w+ (?:to|for|that)\b)"
    r"|^(?:This|These|Those|Such) (?:is|are|was|were)\b"
    r"|^(?:Is|Are|Was|Were|Does|Do|Did|Has|Have|Must|May|Can|Cannot|Should|Would|Will|Also)\b"
)
_SAME = {"this": "the", "these": "the", "upon": "on"}


@lru_cache(maxsize=1024)
def abridgements(quotation: str) -> tuple[str, ...]:
    """Every sentence that may stand for the quotation, shortest first."""
    if len(quotation) > LONGEST_EVIDENCE:
        return ()
    whole = _plain(quotation)
    found = {
        text[0].upper() + text[1:]
        for opened in frames.openings(whole)
        for text in _endings(_SECOND_HOLDING.sub(r"\1 ", opened))
        if len(_words(whole)) - len(_words(text)) >= _FEWEST_LEFT_OUT
    }
    alone = (text for text in found if is_point(text) and not _NOT_ALONE.search(text))
    return tuple(sorted(alone, key=lambda text: (len(text), text)))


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


def _endings(text: str) -> Iterator[str]:
    """The order that follows a holding goes with its "we". A reason set off by a comma may go."""
    if not _DISPOSITION.search(text):
        yield text
    for ending in (_DISPOSITION, _REASON):
        cut = ending.search(text, _SHORTEST_HOLDING)
        if cut and not frames.LIMIT.search(text, cut.start()):
            yield f"{text[: cut.start()]}."


def _words(text: str) -> list[str]:
    words = re.findall(r"[\w$%]+", text.lower().replace(" and that ", " and "))
    return [_SAME.get(word, word) for word in words]
