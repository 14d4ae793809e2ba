"""Instruction examples in the answering format, labelled by the corpus itself.

The question is a later court's account of the case, the court's own statement of the issue or of
its holding, or a section's heading. The parts of an opinion say who is speaking.
"""

import random
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import islice

from jobs.training.public_law import PublicLaw
from lake.table import one_of
from lake.tables import CITATIONS, PASSAGES
from law import accounts, bylines, untrusted, voice
from law.draft import DECLINED, LONGEST_EVIDENCE, POINT, Evidence, fresh_ids, quotation_line
from law.memo import Speaker
from law.records import Document, Passage, digest
from law.restating import as_question

_REFUSALS, _ENACTMENTS, _DISSENTS = 0.06, 0.08, 0.4
_LEAST_OVERLAP = 0.4
_FROM_ONE_CASE = 3
_HELD_OUT_ONE_IN = 6
_FIRM = 0.45
# Some lessons are lost because no point for them verifies.
_SPARE = 1.25
_ISSUE = re.compile(
    r"\b(?:question|issue|decide|consider|determine)\b.{0,60}?\bwhether,? ([^\"\u201c;]{40,300})\.$"
)


Teacher = Callable[[list[str]], dict[str, str]]
"""Gives a point for each holding that it can."""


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
    question: str | None
    """None where it is to be made from the point."""
    holding: str
    speaker: Speaker = "court"
    aside: list[str] = field(default_factory=list)
    """The same authority's other words, which do not answer."""
    dissent: str | None = None


def build(
    law: PublicLaw, teach: Teacher, count: int, held_out: int, seed: int
) -> tuple[list[Example], list[Example]]:
    """For training, and held out. No authority is in both, even as a distractor."""
    draw, wanted = random.Random(seed), round(_SPARE * (count + held_out))
    lessons = list(islice(_of_enactments(law, seed), round(wanted * _ENACTMENTS)))
    lessons += islice(_of_cases(law, seed), 2 * wanted)
    draw.shuffle(lessons)
    sides = [
        [each for each in lessons if _is_held_out(each) == apart][: round(_SPARE * most)]
        for apart, most in ((False, count), (True, held_out))
    ]
    points = teach([lesson.holding for side in sides for lesson in side])
    taught, tested = (
        [
            _example(each, points[each.holding], side, draw)
            for each in side
            if each.holding in points
        ]
        for side in sides
    )
    return taught[:count], tested[:held_out]


def _is_held_out(lesson: _Lesson) -> bool:
    return int(digest(lesson.citation), 16) % _HELD_OUT_ONE_IN == 0


def _example(
    lesson: _Lesson, point: str, others: Sequence[_Lesson], draw: random.Random
) -> Example:
    question = lesson.question or as_question(_gist(point))
    strangers = [
        o for o in draw.sample(others, min(4, len(others))) if o.citation != lesson.citation
    ]
    shown: list[tuple[Speaker, str]] = [(other.speaker, other.holding) for other in strangers[:1]]
    refusing = bool(shown) and draw.random() < _REFUSALS
    if not refusing:
        distractors = [*shown, *((lesson.speaker, text) for text in lesson.aside)]
        some = draw.sample(distractors, min(len(distractors), draw.choice([0, 1, 1, 2])))
        shown = [(lesson.speaker, lesson.holding), *some]
    if lesson.dissent and len(shown) < 3 and draw.random() < _DISSENTS:
        shown.append(("dissent", lesson.dissent))
    evidence = [
        Evidence.alone(key, text, speaker)
        for key, (speaker, text) in zip(
            fresh_ids(len(shown), str(draw.random())), shown, strict=True
        )
    ]
    answer = f"{quotation_line(evidence[0].id, lesson.holding)}\n{POINT}{point}\n"
    draw.shuffle(evidence)
    if refusing:
        return Example("refusal", question, evidence, DECLINED)
    return Example(lesson.kind, question, evidence, answer)


def _of_enactments(law: PublicLaw, seed: int) -> Iterator[_Lesson]:
    for section, passages in law.shuffled(False, seed):
        text = " ".join(passages[0].quote(s) for s in passages[0].sentences[:1]) if passages else ""
        if section.title != section.citation and _is_usable(text):
            question = f"What does the law provide on {section.title.rstrip('.').lower()}?"
            yield _Lesson(section.cited_as, "heading", question, text, "enactment")


def _of_cases(law: PublicLaw, seed: int) -> Iterator[_Lesson]:
    told = _later_accounts(law)
    for case, passages in law.shuffled(True, seed):
        yield from islice(_of_case(case, passages, told.get(case.citation, [])), _FROM_ONE_CASE)


def _of_case(case: Document, passages: list[Passage], told: list[str]) -> Iterator[_Lesson]:
    majority, dissent = (voice.of_part(passages, part) for part in ("majority", "dissent"))
    own = [s for s in majority if s.voice == "court" and _is_usable(s.text)]
    unused = [s.text for s in own if s.firmness >= 0]
    firm = [s.text for s in sorted(own, key=lambda s: -s.firmness) if s.firmness >= _FIRM]
    issues = [m[1] for s in majority if s.voice == "question" and (m := _ISSUE.search(s.text))]
    asked = [("account", account.rstrip(". "), unused) for account in told]
    asked += [("issue", clause, firm) for clause in issues]
    asked += [("holding", text, [text]) for text in firm[:2]]
    against = [s.text for s in dissent if _is_usable(s.text)]
    for kind, clause, candidates in asked:
        overlap = partial(_overlap, clause)
        holding = max(candidates, key=overlap, default="")
        if holding in unused and overlap(holding) >= _LEAST_OVERLAP:
            unused.remove(holding)
            yield _Lesson(
                case.cited_as,
                kind,
                None if kind == "holding" else as_question(clause),
                holding,
                aside=[text for text in firm if text != holding and overlap(text) < _LEAST_OVERLAP][
                    :2
                ],
                dissent=max(against, key=overlap, default=None),
            )


def _gist(point: str) -> str:
    """A question seldom has all of a holding's reasons and provisos."""
    clause = re.split(r"(?<=.{50}),? (?:because|where|when|unless|since) ", point.rstrip("."))[0]
    return re.sub(
        r"^(?:The|An?|In|It|If|When|Where|Under)\b", lambda article: article[0].lower(), clause
    )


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


def _is_usable(sentence: str) -> bool:
    in_bounds = 45 <= len(sentence) <= LONGEST_EVIDENCE
    return in_bounds and not (untrusted.instructs(sentence) or bylines.read(sentence))


def _overlap(question: str, text: str) -> float:
    asked, held = ({w[:6] for w in re.findall(r"[a-z]{4,}", t.lower())} for t in (question, text))
    return len(asked & held) / max(1, len(asked))
