"""Small files beside the tables, which a kill or a full disk must never leave half written."""

import os
from pathlib import Path


def write_whole(path: Path, content: str | bytes, private: bool = True) -> Path:
    unfinished, mode = path.with_name(f".{path.name}.new"), 0o600 if private else 0o666
    with open(unfinished, "wb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
        file.write(content.encode() if isinstance(content, str) else content)
        file.flush()
        os.fsync(file.fileno())
    return unfinished.replace(path)
