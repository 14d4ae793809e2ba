"""The words by which a court introduces a holding, as in "For these reasons, we hold that"."""

import re

_ASIDE = (
    r"(?:,? (?:accordingly|therefore|thus|then|now|also|today|here|further|finally|however|again"
    r"|nonetheless|nevertheless|consequently|similarly|likewise|moreover|unanimously|all|clearly"
    r"|only|simply|merely|do|must|in (?:sum|short|addition)|for (?:these|the \w+) reasons),?){0,4}"
)
_ALSO = (
    r"(?:,? and(?: (?:today|now|so|therefore))? hold"
    r"|,? with the (?:Court of Appeals|District Court|court below))?"
)
_THAT = rf"{_ALSO}{_ASIDE},? that\b"
_VERB = r"(?:is|are|was|were|has|have|had|may|must|can|cannot|could|does|do|did|should)\b"
_DETERMINER = r"(?:the|an?|this|these|those|such|there|section)\b"
# In "we find that evidence insufficient", the word points at something and must stay.
_NOT_POINTING = (
    rf"(?=,| (?:{_DETERMINER}|(?-i:[A-Z])|(?:\w+[^siu\W]s|no|none|nothing|neither|any|all|both"
    r"|each|every|it|if|when|where|once|under|in|on|to|as|because|since|even|petitioner"
    r"|respondent|appell\w+)\b))"
)
# Without "that", only a verb close by shows that a clause follows: not "we think the toll unjust".
_A_CLAUSE = (
    rf"(?= {_DETERMINER}(?: (?!(?:wh\w+|that|because|since|as|if|until|unless|and|or|to|it|they"
    rf"|he|she)\b)[\w'-]+){{0,5}} {_VERB})"
)
_FRAMES = [
    rf"we{_ASIDE} (?:think|believe|find|decide|reaffirm){_THAT}{_NOT_POINTING}",
    rf"we{_ASIDE} hold{_THAT}(?:{_NOT_POINTING}|(?=[^,;]* {_VERB}))",
    rf"we{_ASIDE} (?:(?:have{_ASIDE} )?concluded?|agree){_THAT}",
    rf"we{_ASIDE} think it (?:is )?(?:\w+ly |quite |very )?(?:plain|clear|obvious|evident){_THAT}",
    rf"we{_ASIDE} are{_ASIDE} (?:of (?:the )?opinion|persuaded|convinced|satisfied){_THAT}",
    rf"we{_ASIDE} are{_ASIDE} (?:constrained|compelled|bound) to (?:hold|conclude){_THAT}",
    rf"we{_ASIDE} (?:hold|conclude|think|believe){_A_CLAUSE}",
    rf"it{_ASIDE} (?:follows|is{_ASIDE} (?:clear|plain|evident|our (?:conclusion|opinion))){_THAT}",
    rf"(?:our conclusion|all (?:that )?we hold){_ASIDE} is{_THAT}",
    rf"^in our (?:view|opinion|judgment)(?=,| {_DETERMINER})",
]
_FRAME = re.compile(rf"(?i)(?:^|(?<=, ))(?:{'|'.join(_FRAMES)}),? ")
# Only what has no content: even "applying Texas law" or "taking the complaint as true" is a limit.
_LEAD_IN = re.compile(
    r"(?i)^(?:(?:accordingly|therefore|thus|hence|consequently|moreover|but|and|so|however|indeed"
    r"|similarly|likewise|finally|further(?:more)?|first|second|third|nevertheless|nonetheless"
    r"|today|instead|rather|in (?:sum(?:mary)?|short|conclusion|addition)|to (?:summarize|sum up)"
    r"|on the (?:merits|contrary|whole)|applying (?:these|those) principles"
    r"|(?:for|(?:up)?on) (?:all (?:of )?)?(?:(?:these|those|this|that|the(?: foregoing| above)?) )?"
    r"(?:reasons?|grounds)(?: (?:stated|given|above|below|herein|hereafter|(?:that|which) follow"
    r"|set (?:forth|out))){0,3}),? ){0,3}(?=we\b|it\b|our\b|in our\b|(?<=, )|^)"
)
_READS_ON_WITHOUT_THE_FRAME = re.compile(
    r"(?i)(?:because|since|inasmuch as|given|whatever|al?though|though|while|even|if|when|where"
    r"|absent|under|subject|as to|as applied|to the extent|in ?so ?far|with (?:respect|regard)"
    r"|for (?:\w+ )?purposes|on (?:this|the|these) (?:record|facts)|here|in (?:each|this|these"
    r"|such|(?:the )?(?:light|view) of|the (?:absence|context|circumstances)))\b"
)


def asserted(sentence: str) -> str:
    """Without "we hold that", which an entailment model takes for a mere opinion."""
    text = _FRAME.sub("", _LEAD_IN.sub("", sentence), count=1)
    return text[:1].upper() + text[1:]


def is_removable(sentence: str) -> bool:
    """False where what stands before the frame would be left dangling by `asserted`."""
    text = _LEAD_IN.sub("", sentence)
    frame = _FRAME.search(text)
    return not (frame and frame.start()) or bool(_READS_ON_WITHOUT_THE_FRAME.match(text))
