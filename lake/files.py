"""Files beside the tables, which a kill or a full disk must never leave half written."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO


@contextmanager
def whole(path: Path, private: bool = True) -> Iterator[BinaryIO]:
    """What is written takes the name only once all of it is on the disk."""
    unfinished, mode = path.with_name(f".{path.name}.new"), 0o600 if private else 0o666
    try:
        with open(unfinished, "wb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        unfinished.replace(path)
    finally:
        unfinished.unlink(missing_ok=True)


def write_whole(path: Path, content: str | bytes, private: bool = True) -> Path:
    with whole(path, private) as file:
        file.write(content.encode() if isinstance(content, str) else content)
    return path
