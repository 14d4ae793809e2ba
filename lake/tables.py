"""Every Delta table. Each scope has its own copy of each."""

from typing import Any

from lake import rows
from lake.table import Table
from law.citator.treatment import Treatment
from law.memo import Memo, Question
from law.readings import Reading
from law.records import Citation, Document, Passage

CURRENT = "replaced_at IS NULL"

SOURCES = Table(
    "sources", rows.SourceFile, "The latest ingest of each file.", ("location",), writer="spark"
)
READINGS = Table("readings", Reading, "What each file says of each authority.", writer="spark")
DOCUMENTS = Table("documents", Document, "Each version of each authority.", writer="spark")
PASSAGES = Table(
    "passages",
    Passage,
    "Runs of whole sentences by one speaker.",
    writer="spark",
    references={"document_id": "documents"},
)
CITATIONS = Table(
    "citations",
    Citation,
    "Each mention of an authority.",
    writer="spark",
    references={"document_id": "documents", "passage_id": "passages"},
)
TREATMENTS = Table(
    "treatments",
    Treatment,
    "Each sentence that shows a negative treatment.",
    writer="spark",
    references={"document_id": "documents"},
)
CORRECTIONS = Table(
    "corrections",
    rows.Correction,
    "A librarian's treatments.",
    ("citing", "cited", "loaded_at"),
    append_only=True,
)
QUARANTINE = Table(
    "quarantine", rows.Quarantined, "Files and records that could not be ingested.", writer="spark"
)
EMBEDDINGS = Table(
    "embeddings", rows.Embedding, "Vectors by content, so no text is embedded twice."
)
INDEX_GENERATIONS = Table(
    "index_generations", rows.IndexGeneration, "Published indexes.", ("generation",)
)
QUALITY_RESULTS = Table(
    "quality_results",
    rows.QualityResult,
    "The outcome of each expectation at each run of the gate.",
    ("checked_at", "table_name", "expectation"),
)
EVALUATIONS = Table(
    "evaluations",
    rows.Evaluation,
    "Each run of `eval`.",
    ("file", "evaluated_at"),
    append_only=True,
)
ADAPTERS = Table(
    "adapters",
    rows.Adapter,
    "Each candidate, and each rollback.",
    ("name", "recorded_at"),
    append_only=True,
)
QUESTIONS = Table("questions", Question, "Every question asked.", append_only=True)
MEMOS = Table("memos", Memo, "One memo for each question answered.", append_only=True)
NOTICES = Table(
    "notices", rows.Notice, "Sentences whose authority has since changed.", append_only=True
)
DELIVERIES = Table(
    "deliveries",
    rows.Delivery,
    "What has gone to the outbox, and by mail.",
    ("kind", "subject", "channel"),
    append_only=True,
)
AUDIT_LOG = Table("audit_log", rows.AuditEntry, "The hash chain.", ("seq",), append_only=True)

ALL: list[Table[Any]] = [value for value in list(globals().values()) if isinstance(value, Table)]
