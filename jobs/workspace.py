"""A workspace as the jobs see it: a folder, its settings and its scopes."""

import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from indexes.generations import MilvusSettings
from jobs.settings import Settings
from lake.files import write_whole
from lake.scope import MATTER_ID, Scope
from lake.settings import SparkSettings
from law.errors import BadInput

FORMAT_VERSION = 1


@dataclass(frozen=True)
class Workspace:
    home: Path
    settings: Settings = field(default_factory=Settings)

    def __post_init__(self) -> None:
        if self.home.exists() and not self.home.is_dir():
            raise BadInput(f"the workspace {self.home} is not a folder; give --home a folder")
        if (found := self._marker().get("format", FORMAT_VERSION)) > FORMAT_VERSION:
            raise BadInput(
                f"the workspace {self.home} has format {found} and this Nightclerk reads up to "
                f"{FORMAT_VERSION}; upgrade Nightclerk"
            )
        if self.exists and (kept := self._marker().get("storage", "")) != self.settings.storage.uri:
            raise BadInput(
                f"this workspace keeps its tables in {kept or 'its own folder'}; restore "
                "storage.uri, or start a new workspace"
            )

    @property
    def library(self) -> Scope:
        return self.scope(None)

    def scope(self, matter: str | None) -> Scope:
        """A matter never leaves its folder, whatever storage and servers the library uses."""
        return (
            Scope(self.home, matter)
            if matter is not None
            else Scope(self.home, None, self.settings.storage)
        )

    @property
    def inbox(self) -> Path:
        return self.home / "inbox"

    @property
    def exists(self) -> bool:
        return bool(self._marker())

    @property
    def fictional(self) -> bool:
        """True for the demo's workspace, the only one that the built-in sample may enter."""
        return bool(self._marker().get("fictional"))

    def create(self, fictional: bool = False) -> None:
        if self.exists:
            return
        self.home.mkdir(mode=0o700, parents=True, exist_ok=True)
        self.library.root.mkdir(mode=0o700, exist_ok=True)
        with self.library.lock("create"):
            if not self.exists:
                marker = json.dumps(
                    {
                        "format": FORMAT_VERSION,
                        "fictional": fictional,
                        "storage": self.settings.storage.uri,
                    }
                )
                write_whole(self.home / "workspace.json", marker)

    def milvus(self, scope: Scope) -> MilvusSettings:
        return MilvusSettings() if scope.matter else self.settings.milvus

    def spark(self, scope: Scope) -> SparkSettings:
        spark = self.settings.spark
        return SparkSettings(memory=spark.memory) if scope.matter else spark

    def scopes(self) -> list[Scope]:
        """The library, then every matter."""
        matters = sorted(path.name for path in (self.home / "matters").glob("*/"))
        return [self.library, *map(self.scope, filter(MATTER_ID.fullmatch, matters))]

    def _marker(self) -> dict[str, Any]:
        path = self.home / "workspace.json"
        try:
            written = json.loads(path.read_text()) if path.exists() else {}
            return written | {"format": int(written["format"])} if written else {}
        except (ValueError, TypeError, KeyError):
            raise BadInput(
                f"{path} is damaged or from a newer Nightclerk; restore it, or upgrade"
            ) from None
