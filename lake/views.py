"""Read-only SQL over one scope, through views that stay stable above the tables."""

import re
from collections.abc import Iterator
from typing import Any

import duckdb
import pyarrow as pa

from lake import citator, tables
from lake.schema import to_arrow
from lake.scope import Scope
from law import jurisdictions
from law.citator.treatment import Treatment
from law.errors import BadInput

_CURRENT_DOCUMENTS = f"(SELECT * FROM stored_documents WHERE {tables.CURRENT})"
_MEMO_RECORDS = "FROM stored_audit_log a, json_each(a.payload, '$.{}') e WHERE a.kind = 'memo'"

VIEWS = {
    "documents": f"SELECT * EXCLUDE (replaced_at, readings) FROM {_CURRENT_DOCUMENTS}",
    "passages": f"""SELECT d.citation, p.* EXCLUDE (sentences)
        FROM stored_passages p JOIN {_CURRENT_DOCUMENTS} d ON d.id = p.document_id""",
    "citations": f"""SELECT c.* FROM stored_citations c
        SEMI JOIN {_CURRENT_DOCUMENTS} d ON d.id = c.document_id""",
    "treatments": "SELECT * EXCLUDE (id, document_id) FROM stored_resolved_treatments",
    "jurisdictions": "SELECT * FROM stored_jurisdictions",
    "quarantine": """SELECT q.path, q.line, q.reason, q.quarantined_at, s.location
        FROM stored_quarantine q JOIN stored_sources s ON s.id = q.source_id""",
    "index_generations": "SELECT * FROM stored_index_generations",
    "questions": """SELECT q.*, coalesce(m.status, 'queued') AS status
        FROM stored_questions q LEFT JOIN stored_memos m USING (id)""",
    "memos": "SELECT * FROM stored_memos",
    "retrievals": f"""SELECT a.subject AS memo_id, e.key::INT + 1 AS rank,
        e.value->>'citation' AS citation, e.value->>'passage_id' AS passage_id,
        e.value->>'part' AS part, (e.value->>'score')::DOUBLE AS score, e.value->>'text' AS text
        {_MEMO_RECORDS.format("retrieved")}""",
    "verdicts": f"""SELECT a.subject AS memo_id, e.value->>'check' AS check_name,
        (e.value->>'passed')::BOOLEAN AS passed, e.value->>'text' AS text,
        e.value->>'detail' AS detail {_MEMO_RECORDS.format("verdicts")}""",
    "refusals": """SELECT id AS memo_id, question, forum, as_of, refusal.reason AS reason,
        refusal.explanation AS explanation, refusal.referred_to AS referred_to, answered_at
        FROM stored_memos WHERE status = 'refused'""",
    "gaps": """SELECT forum, coalesce(law, 'unstated') AS law, refusal.reason AS reason, count(*) AS refusals,
        max(answered_at) AS latest, list(question ORDER BY answered_at DESC)[:3] AS examples
        FROM stored_memos WHERE status = 'refused' AND refusal.reason <> 'no_access'
        GROUP BY ALL ORDER BY refusals DESC, latest DESC""",
    "notices": "SELECT * FROM stored_notices",
    "deliveries": "SELECT * FROM stored_deliveries",
    "drafts": """SELECT subject AS memo_id, payload->>'prompt' AS prompt,
        payload->>'$.draft.text' AS draft, payload->>'versions' AS versions
        FROM stored_audit_log WHERE kind = 'memo'""",
    "adapters": """SELECT *, status = 'promoted' AND recorded_at = max(recorded_at)
            FILTER (status = 'promoted') OVER (PARTITION BY base, jurisdiction) AS live
        FROM (FROM stored_adapters
            QUALIFY recorded_at = max(recorded_at) OVER (PARTITION BY name))""",
    "evaluations": "SELECT * FROM stored_evaluations",
    "quality_results": "SELECT * FROM stored_quality_results",
    "audit_log": "SELECT * FROM stored_audit_log",
}
# Nothing but the registered tables is reachable: no file, no extension, no Python variable.
_SEALED: dict[str, Any] = {
    "enable_external_access": False,
    "autoinstall_known_extensions": False,
    "autoload_known_extensions": False,
    "python_enable_replacements": False,
    "temp_directory": "",
}


def query(scope: Scope, sql: str) -> Iterator[dict[str, Any]]:
    with duckdb.connect(config=_SEALED) as database:
        try:
            statements = database.extract_statements(sql)
            if [statement.type for statement in statements] != [duckdb.StatementType.SELECT]:
                raise BadInput("sql runs one SELECT statement and nothing else")
            database.execute("SET TimeZone = 'UTC'; SET lock_configuration = true")
            _register(database, scope, set(re.findall(r"\w+", sql.lower())))
            for batch in database.sql(sql).to_arrow_reader():
                yield from batch.to_pylist()
        except duckdb.Error as error:
            cause = str(error).splitlines()[0]
            raise BadInput(f"{cause} (the views are {', '.join(VIEWS)})") from None


def _register(database: duckdb.DuckDBPyConnection, scope: Scope, words: set[str]) -> None:
    """Opens only the tables under the views that the query names, or all if it names none."""
    views = {name: sql for name, sql in VIEWS.items() if name in words} or VIEWS
    needed = set(re.findall(r"stored_(\w+)", " ".join(views.values())))
    for table in tables.ALL:
        if table.name in needed:
            stored = table.open(scope)
            data = stored.to_pyarrow_dataset() if stored else table.stream(scope).read_all()
            database.register(f"stored_{table.name}", data)
    if "jurisdictions" in needed:
        entries = [vars(entry) for entry in jurisdictions.vocabulary().values()]
        database.register("stored_jurisdictions", pa.Table.from_pylist(entries))
    if "resolved_treatments" in needed:
        database.register(
            "stored_resolved_treatments", to_arrow(citator.treatments(scope), Treatment)
        )
    for name, sql in views.items():
        database.execute(f"CREATE VIEW {name} AS {sql}")
