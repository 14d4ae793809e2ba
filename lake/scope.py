"""A scope is the public library or one client matter: a folder with everything derived from it."""

import fcntl
import logging
import re
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from lake.settings import StorageSettings
from law.errors import BadInput

log = logging.getLogger("nightclerk")
MATTER_ID = re.compile(r"[A-Za-z0-9][A-Za-z0-9._-]{0,63}")


@dataclass(frozen=True)
class Scope:
    home: Path
    matter: str | None = None
    storage: StorageSettings = field(default_factory=StorageSettings)

    def __post_init__(self) -> None:
        if self.matter is not None and not MATTER_ID.fullmatch(self.matter):
            raise BadInput("a matter id is up to 64 letters, digits, dots, dashes or underscores")

    @property
    def root(self) -> Path:
        return self.home / "matters" / self.matter if self.matter else self.home / "library"

    @property
    def drop(self) -> Path:
        """The folder that the hourly ingest reads."""
        return (self.root if self.matter else self.home) / "drop"

    @property
    def outbox(self) -> Path:
        return (self.root if self.matter else self.home) / "outbox"

    @property
    def remains(self) -> Path:
        """Where a matter lies while it is being removed."""
        return self.home / "matters" / f".closing-{self.matter}"

    def folder(self, name: str) -> Path:
        if self.matter and not self.root.is_dir():  # or a job in flight would bring it back
            raise BadInput(f"there is no matter {self.matter}; it may have been closed")
        (self.root / name).mkdir(mode=0o700, parents=True, exist_ok=True)
        return self.root / name

    @contextmanager
    def lock(self, name: str) -> Iterator[None]:
        """One holder at a time. The system lets go of it when a process is killed."""
        with (self.folder("locks") / f"{name}.lock").open("a") as file:
            try:
                fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                slow = threading.Timer(3, log.info, ["Waiting for another job's %s lock", name])
                slow.daemon = True
                slow.start()
                fcntl.flock(file, fcntl.LOCK_EX)
                slow.cancel()
                self.folder("locks")  # the holder may have closed the matter
            yield
