"""The words by which a court introduces a holding, as in "For these reasons, we hold that"."""

import re
from collections.abc import Iterator

_ASIDE = (
    r"(?:,? (?:accordingly|therefore|thus|then|now|also|today|here|further|finally|however|again"
    r"|nonetheless|nevertheless|consequently|similarly|likewise|moreover|unanimously|all|clearly"
    r"|only|simply|merely|do|must|in (?:sum|short|addition)|for (?:these|the \w+) reasons),?)*"
)
_HOLDS = (
    rf"(?:hold|(?:have{_ASIDE} )?concluded?|decide|find|reaffirm|believe|agree"
    r"|think(?: it (?:is )?(?:\w+ )?(?:plain|clear|obvious|evident))?"
    rf"|are{_ASIDE} (?:of (?:the )?opinion|persuaded|convinced|satisfied|(?:constrained|compelled"
    r"|bound) to (?:hold|conclude)))"
)
_ALSO = (
    r"(?:,? and(?: (?:today|now|so|therefore))? hold|,? with the (?:Court of Appeals"
    r"|District Court|court below))?"
)
# In "we think that search was lawful", the word points at one search and must stay.
_POINTED_AT = (
    r"(?:of|act|argument|case|claim|clause|conclusion|contention|court|decision|doctrine|finding"
    r"|holding|judgment|law|order|principle|provision|question|result|rule|ruling|search|standard"
    r"|statute|test|view)(?![\w-])"
)
_THAT = rf"{_ALSO}{_ASIDE},? that(?:,(?= )| (?!{_POINTED_AT}))"
# Without "that", only a verb shows that a clause follows: not "we think the toll unjust".
_A_CLAUSE = (
    r" (?=(?:the|an?|this|these|those|such|there|section)\b(?:(?!\b(?:wh\w+|that|because|since"
    r"|as|if)\b)[^,;])*"
    r" (?:is|are|was|were|has|have|had|may|must|can|cannot|could|does|did|should)\b)"
)
_FRAME = re.compile(
    rf"(?i)(?:^|(?<=[,;] )|(?<=\band ))(?:we{_ASIDE} {_HOLDS}{_THAT}"
    rf"|we{_ASIDE} (?:hold|conclude|think|believe){_A_CLAUSE}"
    rf"|it{_ASIDE} (?:follows|is{_ASIDE} (?:clear|plain|evident|our (?:conclusion|opinion))){_THAT}"
    rf"|(?:our conclusion|all (?:that )?we hold){_ASIDE} is{_THAT}"
    r"|in our (?:view|opinion|judgment),? ) ?"
)
_LEAD_IN = re.compile(
    r"(?i)^(?:(?:accordingly|therefore|thus|hence|consequently|moreover|but|and|so|however|indeed"
    r"|similarly|likewise|finally|further(?:more)?|first|second|third|nevertheless|nonetheless"
    r"|today|instead|rather|in (?:sum(?:mary)?|short|conclusion|addition)|to (?:summarize|sum up)"
    r"|on the (?:merits|contrary|whole)|(?:for|(?:up)?on) (?:all )?(?:of )?(?:these|those|this"
    r"|that|the(?: \w+)?) (?:reasons?|grounds)(?: (?:stated|given|above|below|that follow"
    r"|set (?:forth|out)))*),? )*(?=we\b|it\b|our\b|in our\b|(?<=, )|^)"
)
# What stands before the frame may go if it only says why. "Without a warrant" says when.
_GROUND = re.compile(
    r"(?i).*, and $|(?:because|since (?!\d)|inasmuch as|al?though|whatever|just as|having|applying"
    r"|concluding|in (?:the )?(?:light|view) of|consistent with|based on|for [^,]*reasons"
    r"|without (?:pursuing|deciding|reaching)|(?:after|upon) [^,]*(?:examin|review|consider"
    r"|principle))"
)
_STANDS_BEFORE = re.compile(
    r"(?i)(?:because|since|inasmuch as|given|whatever|al?though|though|while|even|if|when|where"
    r"|absent|under|subject|as to|as applied|to the extent|in ?so ?far|with (?:respect|regard)"
    r"|for (?:\w+ )?purposes|on (?:this|the|these) (?:record|facts)|here|in (?:each|this|these"
    r"|such|the (?:absence|context|circumstances)))\b"
)
LIMIT = re.compile(
    r"(?i)\b(?:if|unless|assum\w+|subject|except\w*|only|where|when|absen(?:t|ce)|as to|applied"
    r"|(?:in)?so ?far|extent|purposes?|circumstances|facts|(?:this|the present) (?:case|record)"
    r"|here|at least|provided|long as|respect|construed|but|however|limit\w*|narrow\w*)\b"
)


def asserted(sentence: str) -> str:
    """Without "we hold that", which an entailment model takes for a mere opinion."""
    text = _FRAME.sub("", _without_lead_in(sentence), count=1)
    return text[:1].upper() + text[1:]


def openings(sentence: str) -> Iterator[str]:
    """The sentence without its frame, from each point where it can begin and lose no limit."""
    text = _without_lead_in(sentence)
    frame = _FRAME.search(text)
    if not frame:
        yield text
        return
    preface, holding = text[: frame.start()], text[frame.end() :]
    if _STANDS_BEFORE.match(preface) and preface.endswith(", "):
        yield preface + holding
    if not preface or (_GROUND.match(preface) and not LIMIT.search(preface)):
        yield holding


def _without_lead_in(sentence: str) -> str:
    return _LEAD_IN.sub("", sentence, count=1)
