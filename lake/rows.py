"""Rows that record what Nightclerk did, as opposed to what the law says."""

from datetime import date, datetime
from typing import Literal

from law.citator.treatment import Kind
from law.records import Record


class SourceFile(Record):
    id: str
    """Derived from the file's bytes, its path and its tags."""
    location: str
    """Where it was read from."""
    content_digest: str
    """Derived from the bytes alone."""
    stamp: str
    """Its size and times. While they stand, the bytes are not read again."""
    read_at: datetime
    """When it was ingested."""


class Quarantined(Record):
    id: str
    """Derived from the source and the record."""
    source_id: str
    """The file's row in `sources`."""
    path: str
    """The file, relative to the folder ingested."""
    line: int | None = None
    """The record's place, in a file of many."""
    reason: str
    """Why it was set aside, and the mend."""
    quarantined_at: datetime
    """When it was set aside."""


class Embedding(Record):
    id: str
    """Derived from the model and the text."""
    vector: bytes
    """Little-endian 16-bit floats."""


class IndexGeneration(Record):
    generation: int
    """Counts from 1; the highest is live."""
    documents_version: int
    """The version of `documents` that it holds."""
    embedder: str
    """The embedding model."""
    documents: int
    """How many documents it holds."""
    passages: int
    """How many passages each of its two indexes holds."""
    added: int
    """Documents added since the generation before."""
    removed: int
    """Documents removed since the generation before."""
    published_at: datetime
    """When it went live."""


class QualityResult(Record):
    documents_version: int
    """The version of `documents` that was checked."""
    table_name: str
    """The table checked."""
    expectation: str
    """What was expected of it."""
    success: bool
    """Whether that held."""
    unexpected: int
    """How many rows broke it. Their values are never stored."""
    checked_at: datetime
    """When it was checked."""


class AuditEntry(Record):
    seq: int
    """Counts from 1, without gaps."""
    kind: str
    """What happened."""
    subject: str
    """The id of the memo or the user concerned."""
    payload: str
    """The full record, as JSON."""
    logged_at: datetime
    """When it was logged."""
    previous: str
    """The hash of the row before."""
    hash: str
    """SHA-256 over this row and `previous`."""


class Correction(Record):
    citing: str
    """The case that acted."""
    citing_name: str | None
    """Its name, if the librarian gave one."""
    cited: str
    """The case acted on."""
    cited_name: str | None
    """Its name, if the librarian gave one."""
    kind: Literal[Kind, "none"]
    """`none` strikes out what was found in the text for these two cases."""
    decided: date | None
    """The day from which it counts."""
    evidence: str
    """The librarian's reason."""
    loaded_at: datetime
    """When it was loaded. The latest row for two cases holds."""


class Evaluation(Record):
    file: str
    """The label file's name, or `standing set`."""
    setup: str
    """Derived from the models' versions and the prompt; empty where no model wrote anything."""
    rows: int
    """How many rows were scored."""
    metrics: str
    """The scores, as JSON."""
    passed: bool
    """Whether the set had rows and every score was within the gate's bounds."""
    broken: list[str]
    """The scores that were not."""
    evaluated_at: datetime
    """When it was run."""


class Adapter(Record):
    name: str
    """Its jurisdiction and its number, which is also its folder and its name on a server."""
    jurisdiction: str | None
    """The code that it serves, with all below it; empty for the general adapter."""
    base: str
    """The generator that it fits, with its version."""
    status: Literal["promoted", "rejected", "rolled_back"]
    """The latest row holds. The newest promoted adapter of a jurisdiction is live."""
    reasons: list[str]
    """Why it was rejected."""
    documents_version: int
    """The version of `documents` that it was trained on."""
    passages: int
    """How many passages its jurisdiction then had."""
    recipe: str
    """The settings, the token mix obtained and the kinds of example, as JSON."""
    scores: str
    """Its scores, as JSON."""
    live_scores: str
    """The scores of what was live, on the same rows."""
    weights_digest: str
    """SHA-256 of its weights."""
    recorded_at: datetime
    """When the row was written."""


class Notice(Record):
    id: str
    """Derived from the memo, the sentence and the news, so that it is given once."""
    memo_id: str
    """The memo that is affected."""
    user: str | None
    """Its author."""
    question: str
    """Its question."""
    citation: str
    """The authority that it relied on."""
    kind: str
    """What became of the authority, such as `overruled`, `amended` or `repealed`."""
    sentence: str
    """The memo's sentence, with its quotations."""
    change: str
    """What changed, and when."""
    evidence: str
    """The words that show it."""
    ask_again: str
    """The command that asks the question again."""
    noticed_at: datetime
    """When it was found."""


class Delivery(Record):
    kind: Literal["memo", "refusal", "notice"]
    """A `refusal` is the librarian's copy."""
    subject: str
    """The id of the memo or the notice."""
    channel: Literal["outbox", "mail"]
    """How it went."""
    address: str | None
    """Who is told by mail."""
    delivered_at: datetime
    """When it went."""
