"""Instruction examples in the answering format, labelled by the corpus itself.

The question is a later court's account of the case, or the court's own statement of the issue or of
its holding. The parts of an opinion say who is speaking.
"""

import random
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice

from jobs.training.public_law import PublicLaw
from lake.table import one_of
from lake.tables import CITATIONS, PASSAGES
from law import accounts, bylines, untrusted, voice
from law.abridging import abridgements
from law.draft import DECLINED, LONGEST_EVIDENCE, POINT, Evidence, fresh_ids, quotation_line
from law.memo import Speaker
from law.records import Document, Passage, digest

_REFUSALS, _DISSENTS = 0.06, 0.4
_LEAST_OVERLAP = 0.4
_FROM_ONE_CASE = 3
_HELD_OUT_ONE_IN = 6
_AUXILIARY = re.compile(
    r"(?P<subject>(?:(?!\b(?:who|which|that|when|where)\b).){3,120}?) "
    r"(?P<verb>is|are|was|were|may|must|does|do|did|can|could)(?: ?not)? (?P<rest>.+)"
)
_ISSUE = re.compile(
    r"\b(?:question|issue|decide|consider|determine)\b.{0,60}?\bwhether,? ([^\"\u201c;]{40,300})\.$"
)


@dataclass(frozen=True)
class Example:
    kind: str
    question: str
    evidence: list[Evidence]
    answer: str
    """The whole draft that is wanted."""


@dataclass(frozen=True)
class _Lesson:
    citation: str
    kind: str
    question: str
    holding: str
    aside: list[str] = field(default_factory=list)
    """The same authority's other words, which do not answer."""
    dissent: str | None = None


def build(
    law: PublicLaw, count: int, held_out: int, seed: int
) -> tuple[list[Example], list[Example]]:
    """For training, and held out. No authority is in both, even as a distractor."""
    lessons = list(islice(_of_cases(law, seed), round(1.3 * (count + held_out))))
    draw = random.Random(seed)
    draw.shuffle(lessons)
    apart = {
        each.citation for each in lessons if int(digest(each.citation), 16) % _HELD_OUT_ONE_IN == 0
    }
    taught, tested = (
        [each for each in lessons if (each.citation in apart) == side] for side in (False, True)
    )
    return (
        [_example(lesson, taught, draw) for lesson in taught[:count]],
        [_example(lesson, tested, draw) for lesson in tested[:held_out]],
    )


def _example(lesson: _Lesson, others: Sequence[_Lesson], draw: random.Random) -> Example:
    strangers = [
        o for o in draw.sample(others, min(4, len(others))) if o.citation != lesson.citation
    ]
    shown: list[tuple[Speaker, str]] = [("court", other.holding) for other in strangers[:1]]
    refusing = bool(shown) and draw.random() < _REFUSALS
    if not refusing:
        distractors = [*shown, *(("court", text) for text in lesson.aside)]
        some = draw.sample(distractors, min(len(distractors), draw.choice([0, 1, 1, 2])))
        shown = [("court", lesson.holding), *some]
    if lesson.dissent and len(shown) < 3 and draw.random() < _DISSENTS:
        shown.append(("dissent", lesson.dissent))
    evidence = [
        Evidence.alone(key, text, speaker)
        for key, (speaker, text) in zip(
            fresh_ids(len(shown), str(draw.random())), shown, strict=True
        )
    ]
    point = abridgements(lesson.holding)[0]
    answer = f"{quotation_line(evidence[0].id, lesson.holding)}\n{POINT}{point}\n"
    draw.shuffle(evidence)
    if refusing:
        return Example("refusal", lesson.question, evidence, DECLINED)
    return Example(lesson.kind, lesson.question, evidence, answer)


def _of_cases(law: PublicLaw, seed: int) -> Iterator[_Lesson]:
    told = _later_accounts(law)
    for case, passages in law.shuffled(True, seed):
        yield from islice(_of_case(case, passages, told.get(case.citation, [])), _FROM_ONE_CASE)


def _of_case(case: Document, passages: list[Passage], told: list[str]) -> Iterator[_Lesson]:
    majority, dissent = (voice.of_part(passages, part) for part in ("majority", "dissent"))
    majority = [said for said in majority if not bylines.read(said.text)]
    unused = [s.text for s in sorted(filter(_is_holding, majority), key=lambda s: -s.firmness)]
    issues = [m[1] for s in majority if s.voice == "question" and (m := _ISSUE.search(s.text))]
    asked = [("account", account.rstrip(". ")) for account in told]
    asked += [("issue", clause) for clause in issues]
    asked += [("holding", _gist(text)) for text in unused[:2]]
    against = [s.text for s in dissent if 45 <= len(s.text) <= LONGEST_EVIDENCE]
    for kind, clause in asked:
        holding = max(unused, key=lambda text: _overlap(clause, text), default="")
        if _overlap(clause, holding) >= _LEAST_OVERLAP:
            unused.remove(holding)
            yield _Lesson(
                case.cited_as,
                kind,
                as_question(clause),
                holding,
                aside=[text for text in unused if _overlap(clause, text) < _LEAST_OVERLAP / 2][:2],
                dissent=max(against, key=lambda text: _overlap(clause, text), default=None),
            )


def _is_holding(said: voice.Spoken) -> bool:
    if said.voice != "court" or said.firmness <= 0:
        return False
    return bool(abridgements(said.text)) and not untrusted.instructs(said.text)


def as_question(clause: str) -> str:
    """ "the toll is not valid" becomes "Is the toll valid?", so that its form gives no answer away."""
    if parts := _AUXILIARY.fullmatch(clause):
        return f"{parts['verb'].capitalize()} {parts['subject']} {parts['rest']}?"
    return f"Is it the law that {clause}?"


def _gist(holding: str) -> str:
    """A question seldom has all of a holding's reasons and provisos."""
    point = abridgements(holding)[0].rstrip(".")
    clause = re.split(r"(?<=.{50}),? (?:because|where|when|unless|since) ", point)[0]
    return clause if clause.split()[0] in holding else clause[0].lower() + clause[1:]


def _later_accounts(law: PublicLaw) -> dict[str | None, list[str]]:
    """By the citation of the case that is spoken of."""
    scope, told = law.catalog.scope, dict[str | None, list[str]]()
    where = f"part = 'majority' AND text ~ '{accounts.VERBS}'"
    for batch in PASSAGES.stream(scope, where=where):
        passages = {row["id"]: row for row in batch.to_pylist() if law.admits(row["document_id"])}
        for mention in CITATIONS.read(
            scope, f"{one_of('passage_id', passages)} AND {accounts.FORMS}"
        ):
            if account := accounts.at(Passage(**passages[mention.passage_id]), mention):
                told.setdefault(mention.cited, []).append(account)
    return {
        cited: sorted({t for t in texts if 40 <= len(t) <= 300}) for cited, texts in told.items()
    }


def _overlap(question: str, text: str) -> float:
    asked, held = ({w[:6] for w in re.findall(r"[a-z]{4,}", t.lower())} for t in (question, text))
    return len(asked & held) / max(1, len(asked))
