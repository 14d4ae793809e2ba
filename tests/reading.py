"""Ingest without Spark: the same readers and rules that the executors run."""

from collections import defaultdict
from datetime import UTC, datetime
from pathlib import Path

from jobs.ingest import discover
from jobs.ingest.read import SourceReader
from lake.scope import Scope
from law import reconcile


def read(path, in_matter=False, **options):
    """The readings, and the reasons for quarantine by path."""
    reader = SourceReader(datetime.now(UTC), in_matter, takes_fiction=True)
    outcomes = [
        o
        for source in discover.discover([path], options, Scope(Path("/nonexistent")))
        for o in reader(source)
    ]
    return [o.reading for o in outcomes if o.reading], {
        o.quarantined.path: o.quarantined.reason for o in outcomes if o.quarantined
    }


def documents(readings):
    by_jurisdiction = defaultdict(list)
    for reading in readings:
        by_jurisdiction[reading.jurisdiction].append(reading)
    return [
        built
        for group in by_jurisdiction.values()
        for work in reconcile.works(group)
        for built in reconcile.documents(work)
    ]


def text_of(body, part):
    return " ".join(
        " ".join(body.text[s.start : s.end].split()) for s in body.segments if s.part == part
    )
