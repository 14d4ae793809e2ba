"""Finds the workspace and reads its `nightclerk.toml`."""

import os
import tomllib
from pathlib import Path

from platformdirs import user_data_path
from pydantic import ValidationError

from jobs.settings import Settings
from jobs.workspace import Workspace
from law.errors import BadInput


def load(home: Path | str | None = None) -> Workspace:
    folder = Path(home or os.environ.get("NIGHTCLERK_HOME") or user_data_path("nightclerk"))
    folder = Path(os.path.abspath(folder.expanduser()))
    file = folder / "nightclerk.toml"
    try:
        written = tomllib.loads(file.read_text(encoding="utf-8-sig")) if file.is_file() else {}
        return Workspace(folder, Settings.model_validate(written))
    except (tomllib.TOMLDecodeError, UnicodeDecodeError) as error:
        raise BadInput(f"{file} is not valid TOML: {error}") from None
    except ValidationError as error:
        first = error.errors()[0]
        cause = (
            "is not a setting"
            if first["type"] == "extra_forbidden"
            else f"is wrong: {first['msg']}"
        )
        raise BadInput(f"{file}: {'.'.join(map(str, first['loc']))} {cause}") from None
