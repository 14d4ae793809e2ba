"""CourtListener's bulk CSV: `opinions`, joined to `opinion-clusters`, `dockets` and `citations`."""

import bz2
import csv
import re
import sqlite3
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from jobs.ingest.formats import Found, courtlistener
from law.errors import BadInput

csv.field_size_limit(2**31 - 1)
_NAME = re.compile(r"(?P<table>[a-z-]+?)(?P<edition>-\d{4}-\d\d-\d\d)?\.csv\.bz2")
# The first column of each is what it is looked up by.
_JOINED = {
    "opinion-clusters": (
        "id",
        "docket_id",
        "case_name",
        "date_filed",
        "date_filed_is_approximate",
        "precedential_status",
    ),
    "dockets": ("id", "court_id", "docket_number"),
    "citations": ("cluster_id", "volume", "reporter", "page"),
}


def read(path: Path) -> Iterator[Found]:
    name = _NAME.fullmatch(path.name)
    if name is None or name["table"] not in ("opinions", *_JOINED):
        raise BadInput(
            "of bzip2 files only CourtListener's opinions, opinion-clusters, dockets and "
            "citations are read"
        )
    files = {
        table: path.with_name(f"{table}{name['edition'] or ''}.csv.bz2")
        for table in ("opinions", *_JOINED)
    }
    if missing := [
        file.name for table, file in files.items() if not file.exists() and table != "citations"
    ]:
        raise BadInput(f"the bulk set is incomplete; put {' and '.join(missing)} beside this file")
    if name["table"] != "opinions":
        yield Found(covers="")  # read with the opinions
        return
    # A temporary database on disk: the dockets alone are tens of millions of rows.
    with closing(sqlite3.connect("")) as database:
        database.row_factory = sqlite3.Row
        for table, columns in _JOINED.items():
            database.execute(f'CREATE TABLE "{table}" ({", ".join(columns)})')
            rows = ([row[c] for c in columns] for row in _rows(files[table]))
            database.executemany(
                f'INSERT INTO "{table}" VALUES ({", ".join("?" * len(columns))})', rows
            )
            database.execute(f'CREATE INDEX "by {table}" ON "{table}" ({columns[0]})')
        for number, row in enumerate(_rows(path), 2):
            found = _opinion(database, row)
            found.line = number
            yield found


def _rows(path: Path) -> Iterator[dict[str, str]]:
    if path.exists():
        with bz2.open(path, "rt", encoding="utf-8", newline="") as file:
            yield from csv.DictReader(file, escapechar="\\")


def _opinion(database: sqlite3.Connection, row: dict[str, str]) -> Found:
    cluster = database.execute(
        """SELECT case_name, date_filed, date_filed_is_approximate, precedential_status,
        court_id, docket_number
        FROM "opinion-clusters" c JOIN dockets d ON d.id = c.docket_id WHERE c.id = ?""",
        [row["cluster_id"]],
    ).fetchone()
    if cluster is None:
        return Found(problem=f"cluster {row['cluster_id']} or its docket is not in the bulk set")
    cited = database.execute("SELECT * FROM citations WHERE cluster_id = ?", [row["cluster_id"]])
    return courtlistener.opinion({**row, "cluster": dict(cluster) | {"citations": list(cited)}})
