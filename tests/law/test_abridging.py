import pytest
from hypothesis import given
from hypothesis import strategies as st

from law import frames
from law.abridging import abridgements, fault

VOID = "the toll on the river is void"


@pytest.mark.parametrize(
    ("quotation", "shortest"),
    [
        (f"For these reasons, we are of opinion that {VOID}.", "The toll on the river is void."),
        (f"It follows, therefore, that {VOID}.", "The toll on the river is void."),
        (f"We think {VOID}.", "The toll on the river is void."),
        (f"Applying these principles, we conclude that {VOID}.", "The toll on the river is void."),
        ("We hold that hearsay may support a warrant.", "Hearsay may support a warrant."),
        ("We hold that §§ 3--7 of the Act are void.", "Sections 3-7 of the Act are void."),
        (f"On this record, we hold that {VOID}.", f"On this record, {VOID}."),
        (
            'We hold that the "toll" under § 4 (a) is, however, not valid.',
            "The 'toll' under section 4 (a) is not valid.",
        ),
        (
            f"We hold that {VOID} in every season, and we reverse the judgment.",
            "The toll on the river is void in every season.",
        ),
        (
            f"We hold that {VOID} in every season, because it burdens trade.",
            "The toll on the river is void in every season.",
        ),
        (
            f"We hold that {VOID}, and that the town must repay it.",
            "The toll on the river is void, and the town must repay it.",
        ),
        (
            f"We hold that {VOID}, see Alder v. Birch, 9001 U.S. 1 (1950).",
            "The toll on the river is void.",
        ),
        (
            "Because the toll burdens trade, we hold that it is void.",
            "Because the toll burdens trade, it is void.",
        ),
    ],
)
def test_the_frame_the_order_and_a_reason_may_go(quotation, shortest):
    assert abridgements(quotation)[0] == shortest
    assert fault(quotation, shortest) is None


@pytest.mark.parametrize(
    "quotation",
    [
        f"We do not hold that {VOID}.",
        f"Nor do we hold that {VOID}.",
        f"We cannot say that {VOID}.",
        f"We hardly think that {VOID}.",
        f"We would hold that {VOID}.",
        f"We reject the claim that {VOID}.",
        f"We hold, for this season only, that {VOID}.",
        f"If we hold that {VOID}, the bridge will close.",
        f"Although we hold that {VOID}, the town may keep what it took.",
        f"Without a charter, we hold that {VOID}.",
        f"After 1990, we hold that {VOID}.",
        f"For fishermen, we hold that {VOID}.",
        f"We hold that {VOID} in every season, and we reverse only as to the fine.",
        "We agree with the courts that have found the toll to be void.",
        "We think the toll on the river unjust.",
        "We find that evidence insufficient to support the verdict.",
        "We hold the toll unlawful to the extent it is laid on mail.",
        "In our view of the case, the statute need not be construed.",
        "For these reasons, and upon these authorities, the toll is void.",
        f"Applying Texas law, we conclude that {VOID}.",
        f"Because we must take the complaint as true, we conclude that {VOID}.",
        f"Based on the Secretary's reading, it follows that {VOID}.",
        f"We confine our decision to winter, and we hold that {VOID}.",
        f"We hold that {VOID}, and we reverse in part and hold that section 4 stands.",
        f"We hold that {VOID}, and we affirm because the error was harmless.",
        f"We hold that {VOID} and remand the cause to the District Court.",
        "We hold that the pilot failed to show prejudice, and that the outcome would have differed.",
        "We hold that the court erred in ruling that the toll is void, and that the fine is due.",
        "We" + " also," * 90 + " note the toll is void.",
        "We think that search was lawful in every way.",
        "We think that is the fair import of the clause.",
        "The law should not, and in our view does not, lay a toll on the river.",
        "We hold that it does not reach the river.",
        "We think that Alder v. Birch, 9001 U.S. 1, controls the toll.",
        "Thus, the toll on the river is void in every season.",
        "A ferry shall pay the toll, for the period of its license.",
        "",
    ],
)
def test_nothing_stands_for_a_sentence_that_holds_nothing_plainly(quotation):
    assert abridgements(quotation) == ()
    assert fault(quotation, "The toll on the river is void.")


@pytest.mark.parametrize(
    ("held", "point", "complaint"),
    [
        ("the toll, so far as it falls on mail, is void", "The toll is void.", "so far as"),
        ("the toll as applied is void", "The toll is void.", "as applied"),
        ("the toll is facially void", "The toll is void.", "facially"),
        ("in a state court the log is admissible", "The log is admissible.", "in a state court"),
        ("owners who did not object may not appeal", "Owners may not appeal.", "who did not"),
        (
            "a surety is liable if the appeal is heard and the judgment is affirmed",
            "A surety is liable if the appeal is heard.",
            "judgment is affirmed",
        ),
        (
            "a master may not dismiss, demote, or otherwise punish a pilot, because she has sued",
            "A master may not dismiss, demote, or otherwise punish a pilot.",
            "because she has sued",
        ),
        ("the seal protects only the mail", "The seal protects the mail.", "only"),
        ("the wreck is a result of the delay", "The delay is a result of the wreck.", "delay"),
        ("the search was unlawful at night", "A search was unlawful at night.", '"a"'),
        (
            "the Act forbids the dismissal of a harbor pilot because of his age",
            "The Act forbids the dismissal of a harbor pilot.",
            "because of his age",
        ),
        (
            "the search of the barge was unlawful, and that the log is still admissible",
            "The search of the barge was unlawful.",
            "still admissible",
        ),
    ],
)
def test_a_point_keeps_every_limit_and_every_role(held, point, complaint):
    assert complaint in fault(f"We hold that {held}.", point)


def test_what_stands_before_the_frame_is_kept():
    quotation = f"Subject to that exception, we conclude that {VOID}."
    assert "subject to that exception" in fault(quotation, "The toll on the river is void.")


WORDS = st.lists(
    st.sampled_from("toll ferry may not only must pay winter unless harbor mail".split()),
    min_size=8,
    max_size=20,
)


@given(WORDS, st.data())
def test_no_word_of_a_holding_can_be_dropped_added_or_changed(words, data):
    at = data.draw(st.integers(0, len(words) - 1))
    changed = [*words[:at], *data.draw(st.sampled_from([[], ["never"], [words[at], "not"]]))]
    quotation = f"We hold that a {' '.join(words)}."
    assert fault(quotation, f"A {' '.join(words)}.") is None
    assert fault(quotation, f"A {' '.join([*changed, *words[at + 1 :]])}.")


@pytest.mark.parametrize(
    ("text", "asserted"),
    [
        ("For these reasons, we are of opinion that the toll is void.", "The toll is void."),
        ("In winter, we hold that the toll is void.", "In winter, the toll is void."),
        ("We cannot say that the toll is void.", None),
        ("If we hold that the toll is void, the bridge will close.", None),
    ],
)
def test_the_entailment_model_reads_a_holding_without_its_frame(text, asserted):
    assert frames.asserted(text) == (asserted or text)
