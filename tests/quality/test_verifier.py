from types import SimpleNamespace

import pytest

from law.draft import Draft, Evidence
from models.cross_encoders import Entailment
from quality import verifier

RULE = "We hold that a ferry is liable when it delivers baggage to a stranger."
DISSENT = "A ferry is never liable."
EVIDENCE = [
    Evidence(
        id="cite_41",
        passage_id="a",
        citation="9107 F.3d 55",
        speaker="court",
        sentences=[RULE],
        pins=["57"],
    ),
    Evidence(
        id="cite_17",
        passage_id="b",
        citation="9107 F.3d 55",
        speaker="dissent",
        sentences=[DISSENT],
        pins=["60"],
    ),
]
POINT = "Point: A ferry is liable when it delivers baggage to a stranger.\n"
SOUND = f'[cite_41] "{RULE}"\n{POINT}'


@pytest.fixture(scope="module")
def entailment(models):
    return Entailment(models.entailment)


def test_a_point_is_delivered_with_the_courts_own_commas(entailment):
    draft = Draft(
        text=SOUND.replace("Point: A ferry is liable", "Point: A ferry is liable,"), finished=True
    )
    (finding,) = verifier.review(draft, EVIDENCE, entailment).verified
    assert f"Point: {finding.point}\n" == POINT


def test_a_sound_draft_passes(entailment):
    review = verifier.review(Draft(text=SOUND, finished=True), EVIDENCE, entailment)
    assert not review.faults
    assert [finding.quotation for finding in review.findings] == [RULE]


@pytest.mark.parametrize(
    ("text", "finished", "check"),
    [
        ("", True, "not_empty"),
        (" \n", True, "not_empty"),
        (SOUND, False, "finished"),
        (POINT, True, "cited"),
        (SOUND + "Also, ferries always lose.\n", True, "cited"),
        (f'[cite_41] "{RULE}"\n', True, "cited"),
        (SOUND + SOUND.replace("cite_41", "cite_14"), True, "id"),
        (SOUND.replace("is liable when", "is not liable when", 1), True, "quotation"),
        (f'[cite_41] "{DISSENT}"\n{POINT}', True, "quotation"),
        (f'[cite_17] "{DISSENT}"\n{POINT}', True, "speaker"),
        (f'[cite_41] "{RULE}"\nPoint: Under Alder v Birch a ferry is liable.\n', True, "plain"),
    ],
)
def test_a_faulty_draft_yields_nothing(entailment, text, finished, check):
    review = verifier.review(Draft(text=text, finished=finished), EVIDENCE, entailment)
    assert check in [fault.check for fault in review.faults]
    assert review.findings == []


@pytest.mark.parametrize(
    "point",
    [
        "A ferry is not liable when it delivers baggage to a stranger.",
        "The question is whether a ferry is liable.",
        "A railway must refund every late ticket.",
        "A ferry is liable for baggage.",
    ],
)
def test_a_real_quotation_does_not_carry_an_unsupported_point(entailment, point):
    review = verifier.review(
        Draft(text=f'[cite_41] "{RULE}"\nPoint: {point}\n', finished=True), EVIDENCE, entailment
    )
    assert [fault.check for fault in review.faults] == ["faithful"]


def test_a_faithful_point_must_also_satisfy_the_entailment_model():
    doubting = SimpleNamespace(judge=lambda pairs: [(0.5, 0.1)] * len(pairs))
    review = verifier.review(Draft(text=SOUND, finished=True), EVIDENCE, doubting)
    assert ([fault.check for fault in review.faults], review.verified) == (["support"], [])
