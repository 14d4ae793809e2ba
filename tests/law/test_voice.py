import pytest

from law import sentences, voice
from law.records import Passage, Sentence


def voices(text):
    spans = [Sentence(start=start, end=end) for start, end in sentences.split(text)]
    passage = Passage(
        id="p",
        document_id="d",
        ordinal=0,
        start=0,
        end=len(text),
        text=text,
        part="majority",
        sentences=spans,
    )
    return [spoken.voice for spoken in voice.spoken([passage])]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("We hold that the toll is void.", "court"),
        ("We hold that the District Court erred when it sustained the toll.", "court"),
        ("Petitioner contends that the toll is void.", "party"),
        (
            "The plaintiffs asserted throughout the whole course of the suit below, that it is void.",
            "party",
        ),
        ("The complaint charges that the toll is void.", "party"),
        ("This Court went on to announce that a toll is no tax.", "precedent"),
        ("It is urged that the toll is void.", "party"),
        ("The Court of Appeals held that the toll is void.", "court_below"),
        (
            "In holding that the toll is void, the Court of Appeals relied on history.",
            "court_below",
        ),
        ("In holding that the toll is void, we do not retreat from our cases.", "court"),
        (
            'On a like toll, and after long argument, the court said: "We hold it void."',
            "court_below",
        ),
        ("Consequently, there was found no ground for holding the toll void.", "precedent"),
        ("The question we must decide is whether the toll is void.", "question"),
        ("Take another case: suppose that the toll were doubled.", "supposed"),
        ("This suit was instituted to have the toll declared void.", "party"),
        ("The dissent would find the toll to be void.", "separate"),
        ("The question is whether the toll is void.", "question"),
        ("If we hold that the toll is void, every bridge will close.", "supposed"),
        ("That the toll is void, because it falls on strangers alone.", "supposed"),
        ("In Ash v. Elm, we held that such a toll is void.", "precedent"),
        ('He wrote: "The toll is void and nobody need ever pay it again."', "quoted"),
    ],
)
def test_who_is_speaking(text, expected):
    assert voices(text) == [expected]


def test_an_argument_runs_on_until_the_court_speaks_up():
    text = "Respondent argues that the toll is a fee. A fee needs no statute behind it. We cannot agree with that view. A toll is a tax in all but name."
    assert voices(text) == ["party", "party", "court", "court"]
