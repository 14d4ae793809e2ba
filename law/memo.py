"""A question, and the memo that answers or refuses it."""

from datetime import date, datetime
from typing import Literal

from law.force import Force
from law.records import Record

Speaker = Literal[
    "court", "enactment", "document", "dissent", "concurrence", "plurality", "party", "court_below"
]
OWN_WORDS: tuple[Speaker, ...] = ("court", "enactment", "document")
Status = Literal["answered", "refused", "failed"]
Priority = Literal["urgent", "high", "normal", "low"]
Conclusion = Literal["yes", "no"]
Role = Literal["governing", "adverse", "persuasive", "consulted"]
MOST_RELIED_ON = 3


class Question(Record):
    id: str
    """Also the id of its memo."""
    question: str
    """As it was asked."""
    forum: str | None = None
    """The code of the court in question."""
    as_of: date
    """The day on which the law is wanted."""
    law: str | None = None
    """The governing law, `us` or a state's code; empty where the asker named none."""
    facts: str | None = None
    """Facts supplied with the question."""
    matter: str | None = None
    """The matter it belongs to."""
    user: str | None = None
    """Who asked."""
    priority: Priority = "normal"
    """The queue runs by this, then by age."""
    asked_at: datetime
    """When it was queued."""


class Quote(Record):
    citation: str
    pin: str | None
    text: str
    speaker: Speaker
    source: str = ""
    """The full citation, for display."""
    before: str = ""
    """The words around it in the source."""
    after: str = ""


class MemoSentence(Record):
    text: str
    quotes: list[Quote]
    section: Literal["discussion", "adverse"] = "discussion"


class Authority(Record):
    citation: str
    title: str
    jurisdiction: str | None
    effective: date | None
    force: Force
    reason: str
    """Why it has that force."""
    relied_on: bool
    warning: str | None = None
    role: Role = "consulted"
    """`persuasive` is authority from outside the forum's scope."""
    source: str = ""
    """The full citation, for display."""
    pins: list[str] = []
    history: str | None = None
    """The sentence that overrules it, or what has changed since the day in question."""


class Refusal(Record):
    reason: str
    explanation: str
    referred_to: str | None = None
    """The librarian in whose queue it is."""


class Seconds(Record):
    research: float = 0.0
    judgment: float = 0.0
    drafting: float = 0.0
    verification: float = 0.0


class Memo(Record):
    id: str
    """The question's id."""
    question: str
    """As it was asked."""
    forum: str | None
    """The code of the court in question."""
    as_of: date
    """The day on which the law is stated."""
    law: str | None = None
    """The governing law, where the asker or the question named it."""
    facts: str | None = None
    """Facts supplied with the question."""
    matter: str | None = None
    """The matter it belongs to."""
    user: str | None = None
    """Who asked."""
    status: Status
    """`failed` means an error in Nightclerk, not a judgment about the law."""
    conclusion: Conclusion | None = None
    """Stated only where independent checks agree."""
    refusal: Refusal | None = None
    """Why no answer is given."""
    brief_answer: str = ""
    """Written by code from the verified result."""
    notes: list[str] = []
    """Assumptions made, and texts that the library lacks."""
    sentences: list[MemoSentence] = []
    """The discussion: each sentence with the quotations that support it."""
    authorities: list[Authority] = []
    """Best first."""
    quotations_only: bool = False
    """True where the model's own sentences failed verification and were dropped."""
    searched: str = ""
    """What was searched, and how fresh it was."""
    fictional: bool = False
    """True where it rests on the built-in sample."""
    seconds: Seconds = Seconds()
    """The time that each stage took."""
    answered_at: datetime
    """When it was written."""
    audit_id: str = ""
    """The hash of its row in `audit_log`."""
