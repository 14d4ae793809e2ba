"""Whose words a sentence of a majority opinion carries, and how much it sounds like a holding.

The sentences that best match a question are seldom the answer: they are the losing party's, the
lower court's, or the question itself.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Literal

from law.records import Passage, Sentence

Voice = Literal[
    "court",
    "party",
    "court_below",
    "separate",
    "quoted",
    "question",
    "supposed",
    "precedent",
    "citation",
]

_PARTY = (
    r"(?:petitioners?|respondents?|appell(?:ants?|ees?)|plaintiffs?(?: in error)?"
    r"|defendants?(?: in error)?|government|state|counsel|amic(?:us|i)|solicitor general|he|she"
    r"|they|it)"
)
_ARGUES = (
    r"(?:argu|contend|urg|insist|assert|claim|maintain|alleg|submit|suggest|respond|repl"
    r"|complain|object|counter|stress|charg|aver|plead)(?:e|s|es|ed|y|ies|ied|ing|ted|red)?"
)
_ARGUMENT = re.compile(
    rf"(?i)\b{_PARTY}\b[^.;]{{0,70}}?\b{_ARGUES}\b(?:,? (?:\w+,? ){{0,14}}that\b|,|\.|:)"
    r"|\b(?:argues?|contends?|urges?|insists?|asserts?|argued|contended|urged|alleg(?:es?|ed"
    rf"|ing)|claim(?:s|ed|ing)|contending|arguing|asserting),? (?:\w+,? ){{0,4}}that\b"
    r"|\bit (?:is|was|has been) (?:\w+ ){0,2}(?:argued|urged|contended|said|suggested|claimed"
    r"|insisted|objected|asserted|alleged|answered)"
    r"|\b(?:argument|contention|claim|position|theory|objection|assertion|defense|complaint"
    r"|submission|proposition)s? (?:\w+ ){0,6}(?:is|was|are),? (?:\w+,? ){0,2}that\b"
    rf"|\baccording to (?:the )?(?:{_PARTY})|\bin (?:the )?\w+'s? view|\bthe argument (?:runs"
    rf"|goes)|\bwe are (?:told|urged|asked)|\b(?:on|upon) the grounds?,? (?:\w+,? ){{0,3}}that"
    r"|\b(?:assailed|attacked|challenged) (?:as|on|upon|because)|\bmade the objection|\b(?:his"
    r"|her|their|its|the|this|that|respondents?'s?|petitioners?'s?) (?:\w+ )?(?:argument"
    r"|contention|premise|claim)\b[^.;]{0,50}\b(?:is|was|appears|runs"
    r"|rests)\b(?! (?:without merit|unsound|untenable|not))"
    r"|\b(?:complaint|suit|bill|indictment|petition|count) (?:\w+ )?(?:charges|asks|avers|prays)\b"
    r"|\b(?:allege[sd]|urged by|claim(?:ed)? set up|premised on the assertion|testified)\b"
    r"|^It is that\b"
    r"|^(?:this|the) (?:suit|action) was (?:brought|filed|instituted|commenced)\b"
    r"|\b(?:brought|filed|instituted|commenced) (?:this|an?|suit|the)\b|\b(?:sought|seek(?:s"
    r"|ing)?|prayed) |\bchalleng(?:ed|ing|es) |\bmoved (?:to|for)\b"
    rf"|\b{_PARTY} (?:\w+ )?(?:says?|would have (?:us|this Court)|asks? (?:us|this Court)"
    r"|rel(?:y|ies) (?:\w+ )?(?:up)?on)\b"
)
_LOWER_COURT = (
    r"(?:district (?:court|judge)|(?:circuit )?court of (?:criminal )?appeals?|circuit court"
    r"|trial (?:court|judge)|courts? below|lower courts?|(?:state|[A-Z]\w+) (?:supreme )?courts?"
    r"|supreme (?:judicial )?court|\w+ circuit|three-judge (?:\w+ )?court|panel|that court"
    r"|the court(?= (?:also |further |then )?(?:\w+ed|held|found|said)\b)|appellate (?:division"
    r"|court)|board"
    r"|commission)"
)
_BELOW = re.compile(
    rf"(?i:\b{_LOWER_COURT})\b[^.;]{{0,90}}?\b(?:held|holding|found|finding|concluded|concluding"
    r"|reasoned|ruled|ruling|thought|believed|determined|decided|declared|affirmed|reversed"
    r"|sustained|upheld|rejected|agreed|noted|stated|said|relied|struck|enjoined|dismissed"
    r"|construed|was of (?:the )?opinion)\b"
    r"|^It (?:also |further |then )?(?:held|found|concluded|reasoned|ruled|noted)\b"
)
_SEPARATE = re.compile(
    r"(?i)\b(?:the|our) dissent(?:ers|ing \w+)?\b|\bthe concurrence\b"
    r"|\bjustice \w+(?:'s (?:dissent|concurrence|view)| (?:argues|suggests|contends|would"
    r"|asserts|says))"
)
_QUESTION = re.compile(
    r"(?i)\bwhether\b|\?[\"\u201d']?$|\bthe (?:\w+ )?(?:question|issue) (?:\w+ ){0,5}is\b"
    r"|^the question\b|\b(?:raises|presents) (?:\w+ ){0,3}(?:questions?|issues?)\b"
    r"|\bdetermined? if\b"
)
_SUPPOSED = re.compile(
    r"(?i)^(?:but |and |for |even |thus,? )*(?:if|were|had|assum\w+|suppose|unless|otherwise"
    r"|(?-i:That) (?:the|it|an?|said)|to (?:hold|say|conclude))\b"
    r"|[:;,\u2014] suppose\b|\bwe (?:may |shall |will )?assume\b|\bwe (?:need not|do not"
    r"|express no|have no occasion to) (?:\w+ )?(?:decide|reach|consider|address|pass|opinion"
    r"|view|resolve|hold|suggest|say|mean)|\bit (?:(?:may|might) (?:well )?be|is assumed)\b"
)
_PRECEDENT = re.compile(
    r"\b(?:[Ww]e|[Tt]his Court|[Tt]he Court|(?:[Ii]t|[Tt]here) was)(?: there| have| has| had| also"
    r"| \w+ly)* (?:held|said|ruled|decided|stated|upheld|sustained|concluded|observed|noted"
    r"|went on|announced|explained|wrote|emphasized|pointed out"
    r"|recognized|struck|invalidated|found|declared|reasoned)\b|^(?:Thus,? |But "
    r"|And )?[Ii]n (?:the )?[A-Z][^,]{2,60}(?: v\. | case\b)| v\. [^;]{0,80}\b(?:held|holds"
    r"|decided)\b|\b(?:stands?|stood) for (?:the|\w+) proposition|\breconsider (?:the|our) "
    r"|\bin the case of [A-Z]|^That case\b"
)
_OWN = re.compile(r"\b(?:[Ww]e|[Oo]ur|us)\b|\b(?:[Hh]owever|But|Yet|[Nn]evertheless)\b")
_HOLDS = re.compile(
    r"(?i)\bwe(?:,? \w+,?){0,2}? (?:hold|conclude|decide|rule)\b"
    r"(?! (?:only |here |today |into )?(?:whether|which|what|how|if|is whether)\b)"
    r"|\bwe are of (?:the )?opinion|\bour (?:holding|conclusion) (?:today|is|here)"
    r"|^(?:in )?(?:concluding|holding),? (?:[\w ]+, )?that\b(?=.*, we )|\bwe (?:are \w+ to"
    r"|must) (?:hold"
    r"|conclude)|\bwe (?:cannot|are unable to) (?:say|hold|conclude) that|\b(?:the"
    r"|our) conclusion (?:is (?:\w+ )?)that"
    r"|\bwe(?: \w+){0,2}? (?:are (?:\w+ )?(?:persuaded|convinced|satisfied)|have concluded"
    r"|answer)\b"
)
_DECIDES = re.compile(
    r"(?i)\bwe(?:,? \w+,?){0,2}? (?:think|find|believe|agree|reject|decline|cannot|see no"
    r"|perceive no|affirm|reverse|overrule|adhere)\b|\bit follows\b|\bin our (?:view|opinion"
    r"|judgment)"
    r"|^(?:accordingly|therefore|consequently|in sum|in short|thus|hence|for (?:these"
    r"|the foregoing|all these) reasons)\b|\b(?:is|are|was|were),? (?:therefore|thus"
    r"|accordingly)\b"
)
_VERDICT = re.compile(
    r"(?i)\b(?:un)?constitutional\b|\b(?:in)?valid\b|\bvoid\b|\bviolat|\bcannot (?:stand"
    r"|be sustained)|\boffend|\brepugnant|\bcontrary to the|\bdepriv\w+ .{0,40}\b(?:due process"
    r"|equal protection)|\bpass(?:es)? muster|\bwithstands?|\babridg|\binfring|\bin?admissible"
)
_NORMATIVE = re.compile(
    r"(?i)\b(?:must|may not|cannot|can not|is entitled|are entitled|has no (?:power|right"
    r"|authority)|does not (?:require|apply|forbid|prohibit|bar|extend)|(?:is"
    r"|are) (?:not )?(?:required|forbidden|barred|permitted|within|applicable|inapplicable))\b"
)
_NARRATIVE = re.compile(
    r"^(?:(?:In|On|As of|By) (?:\w+ )?(?:\d+, )?\d{4}\b|At (?:the |his "
    r"|her )?(?:\w+'?s? )?(?:trial|hearing))|^(?:The )?(?:Petitioner|Respondent|Appell\w+"
    r"|[Pp]laintiff|[Dd]efendant|petitioner|respondent)s?\b[^.]{0,40}? (?:was|were|is an?|are"
    r"|\w+ed) |\b(?:was|were) (?:indicted|arrested|introduced)\b|\b(?:provides|provided"
    r"|reads)(?: in \w+ part)?(?: that|:| as follows)"
)
_PAST_EVENT = re.compile(r"\b(?:was|were|had been) (?:\w+ly )?\w+ed\b")
_ADOPTS = re.compile(r"(?i)\bwe(?: \w+){0,2}? (?:agree with|hold|conclude)\b.*\bthat\b")
_SHORTEST_WORDS = 3


@dataclass(frozen=True)
class Spoken:
    passage: Passage
    sentence: Sentence
    text: str
    voice: Voice

    @property
    def firmness(self) -> float:
        """1 for "we hold", less for weaker signs that the court is deciding, below 0 for a story."""
        if _HOLDS.search(self.text):
            return 1.0
        signs = [(0.45, _DECIDES), (0.3, _VERDICT), (0.15, _NORMATIVE), (-0.4, _NARRATIVE)]
        weight = sum(weight for weight, sign in signs if sign.search(self.text))
        return weight or -0.2 * bool(_PAST_EVENT.search(self.text))


def spoken(passages: Sequence[Passage]) -> Iterator[Spoken]:
    """The sentences of one opinion, in order. An attribution runs on until the court speaks up."""
    carried: Voice | None = None
    open_quotation, end = False, 0
    for passage in passages:
        for sentence in passage.sentences:
            text = passage.quote(sentence)
            gap = passage.text[end : sentence.start] if sentence.start else ""
            if "\n" in gap and (len(passage.text) / (passage.text.count("\n") + 1) > 100):
                carried, open_quotation = None, False
            share, open_quotation = _quoted_share(text, open_quotation)
            voice: Voice = (
                "quoted"
                if sentence.quoted or (share > 0.6 and not _HOLDS.search(text[:60]))
                else _voice(text)
            )
            if voice == "court" and carried and not _OWN.search(text):
                voice = carried
            if voice != "citation" and voice != "quoted":
                carried = voice if voice in ("party", "court_below", "separate") else None
            end = sentence.end
            yield Spoken(passage, sentence, text, voice)


def of_part(passages: Sequence[Passage], part: str) -> list[Spoken]:
    """The sentences of a case's majority, or of its dissents, without the footnotes."""
    run = [passage for passage in passages if passage.part == part and not passage.footnote]
    return [s for _, opinion in groupby(run, lambda p: p.opinion) for s in spoken(list(opinion))]


def _voice(text: str) -> Voice:
    text = text.replace("\u2019", "'")
    words = text.split()
    if (
        len(words) < _SHORTEST_WORDS
        or sum(word.islower() and word[-1] != "." for word in words) < 0.3 * len(words)
        or re.match(r"(?:See|Cf\.|Compare|Accord)\b", text)
    ):
        return "citation"
    if text.rstrip("\"\u201d'").endswith("?"):
        return "question"
    own = re.split(r": [\"\u201c]", text)[0]  # a "we hold" in a quotation is another court's
    holds = _HOLDS.search(own) or _ADOPTS.search(own)
    patterns: list[tuple[Voice, re.Pattern[str]]] = [
        ("supposed", _SUPPOSED), ("separate", _SEPARATE), ("party", _ARGUMENT),
        ("precedent", _PRECEDENT), ("court_below", _BELOW), ("question", _QUESTION),
    ]  # fmt: skip
    for voice, pattern in patterns:
        if found := pattern.search(text):
            # "We hold that the court below erred" is the court's; "If we hold ..." is not.
            decided = (
                holds
                and not (voice == "supposed" and found.start() <= holds.start() + 3)
                and not (voice == "party" and found.end() < holds.start() and "should" in text)
            )
            if not decided:
                return voice
    return "court"


def _quoted_share(text: str, inside: bool) -> tuple[float, bool]:
    """How much of a sentence is within quotation marks, and whether one is still open at its end."""
    quoted, start = 0, 0
    for mark in re.finditer(r"[\"\u201c\u201d]", text):
        opens = mark[0] == "\u201c" or (
            mark[0] == '"'
            and (mark.start() == 0 or text[mark.start() - 1] in " ([\u2014")
            and text[mark.end() : mark.end() + 1] != ""
        )
        if not opens:
            quoted += (
                mark.start() - start
            )  # with no opening in sight, it began in an earlier sentence
        if not opens or not inside:
            start = mark.end()
        inside = opens
    return (quoted + (len(text) - start if inside else 0)) / max(1, len(text)), inside
