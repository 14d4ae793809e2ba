"""Lists the files to ingest with their manifests' tags, and finds those not yet ingested."""

import hashlib
import json
import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from jobs import sheets
from jobs.ingest import formats, tags
from lake.rows import SourceFile
from lake.scope import Scope
from lake.tables import SOURCES
from law import dates
from law.errors import BadInput
from law.records import Record, digest

# Raised whenever the readers would make something else of the same file.
READER_VERSION = 1
_WORKSPACE = ("library", "matters", "heads", "inbox", "outbox", "airflow", "training", "eval")
_MANIFESTS = {f"manifest{suffix}" for suffix in (".csv", ".tsv", *sheets.WORKBOOKS)}


class Source(Record):
    id: str = ""
    location: str
    path: str
    content_digest: str = ""
    stamp: str = ""
    stated: str = "{}"
    """The manifest's cells, as JSON."""
    defaults: str = "{}"
    """The command's options, as JSON."""
    date_order: dates.Order | None = None
    row: str = ""
    """Names the manifest's row in a message."""
    problem: str | None = None


def discover(paths: Sequence[Path], defaults: dict[str, str], scope: Scope) -> list[Source]:
    found: dict[str, Source] = {}
    matters, own = (scope.home / "matters").resolve(), scope.drop.resolve()

    def is_anothers(path: Path | str) -> bool:
        real = Path(os.path.realpath(path))
        return real.is_relative_to(matters) and not real.is_relative_to(own)

    for path in (Path(os.path.abspath(path)) for path in paths):
        if not path.exists():
            raise BadInput(f"there is no file or folder {path}")
        if is_anothers(path):
            raise BadInput(f"{path} is inside the workspace's matters; ingest the originals")
        for source in _under(path, scope.home) if path.is_dir() else _single(path):
            if is_anothers(source.location):
                raise BadInput(f"a link in {path} leads into the workspace's matters; remove it")
            if source.row or source.location not in found:
                found[source.location] = source
    ledger = {row.location: row for row in SOURCES.read(scope)}
    for source in found.values():
        source.defaults = json.dumps(defaults, sort_keys=True)
        _fingerprint(source, ledger.get(source.location))
    return list(found.values())


def pending(sources: Sequence[Source], ledger: Sequence[SourceFile]) -> list[Source]:
    """A file is done if it is unchanged, or is a copy of a file that is done."""
    at, known = {row.location: row.id for row in ledger}, {row.id for row in ledger}
    waiting = (
        source
        for source in sources
        if (at[source.location] != source.id if source.location in at else source.id not in known)
    )
    return list({source.id: source for source in waiting}.values())


def _single(path: Path) -> list[Source]:
    if path.name.lower() in _MANIFESTS:
        return _listed(path, path.parent)
    beside = [m for folder in path.parents[:2] for m in sorted(folder.glob("[Mm]anifest.*"))]
    for manifest in (m for m in beside if m.name.lower() in _MANIFESTS):
        if listed := [s for s in _listed(manifest, manifest.parent) if s.location == str(path)]:
            return listed
    return [Source(location=str(path), path=path.name)]


def _under(root: Path, home: Path) -> Iterator[Source]:
    workspace = {home / name for name in _WORKSPACE}
    for folder, folders, names in root.walk(on_error=_unreadable, follow_symlinks=True):
        folders[:] = sorted(
            name
            for name in folders
            if not _is_litter(name)
            and folder / name not in workspace
            and not folder.resolve().is_relative_to((folder / name).resolve())
        )
        for path in (folder / name for name in sorted(names) if not _is_litter(name)):
            if path.name.lower() in _MANIFESTS:
                yield from _listed(path, root)
            else:
                yield Source(location=str(path), path=_printable(path.relative_to(root)))


def _unreadable(error: OSError) -> None:
    raise BadInput(f"cannot list {error.filename}: {error.strerror}")


def _is_litter(name: str) -> bool:
    """What file managers and office programs leave beside people's files."""
    return name.startswith((".", "~$")) or name.lower() in ("thumbs.db", "desktop.ini", "__macosx")


def _printable(path: Path) -> str:
    return str(path).encode(errors="replace").decode()


def _listed(manifest: Path, root: Path) -> list[Source]:
    rows = sheets.read(manifest, "path", {"path", *tags.COLUMNS})
    order = dates.order_of(row.cells.get(name, "") for row in rows for name in tags.DATE_COLUMNS)
    sources: dict[Path, Source] = {}
    for number, cells in rows:
        row = f"{manifest.name} row {number}"
        if "path" not in cells:
            raise BadInput(f"{row} has no path; fill it in or remove the row")
        path = Path(os.path.normpath(manifest.parent / cells.pop("path").replace("\\", "/")))
        inside = path.is_relative_to(manifest.parent)
        source = Source(
            location=str(path),
            path=str(path.relative_to(root)) if inside else path.name,
            stated=json.dumps(cells, sort_keys=True),
            date_order=order,
            row=row,
            problem=None if inside else f"{row} names a file outside the manifest's folder",
        )
        if (earlier := sources.setdefault(path, source)).stated != source.stated:
            earlier.problem = f"{earlier.row} and row {number} tag this file differently; keep one"
    return list(sources.values())


def _fingerprint(source: Source, earlier: SourceFile | None) -> None:
    try:
        if source.problem is None and not Path(source.location).is_file():
            source.problem = f"{source.row or 'the folder'} names a file that is not there"
        if source.problem is None:
            with open(source.location, "rb") as file:
                stat = os.fstat(file.fileno())
                # A copy can keep a file's size and its modified time, but not its change time.
                source.stamp = f"{stat.st_size} {stat.st_mtime_ns} {stat.st_ctime_ns}"
                if earlier and earlier.stamp == source.stamp:
                    source.content_digest = earlier.content_digest
                else:
                    source.content_digest = hashlib.file_digest(file, "sha256").hexdigest()
    except OSError as error:
        source.problem = f"the file cannot be read: {error.strerror}"
    if source.location != (printable := _printable(Path(source.location))):
        source.location, source.problem = printable, "the file's name is not UTF-8; rename it"
    told = source.model_dump(exclude={"location", "row", "stamp"})
    source.id = digest(READER_VERSION, told, formats.circumstances(Path(source.location)))
