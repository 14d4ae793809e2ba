"""Volumes from the Caselaw Access Project's static files, which do not change."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import httpx

from jobs.fetch.patience import patiently
from jobs.settings import FetchSettings
from lake.files import write_whole
from law.errors import BadInput

_NAME = re.compile(r"\w[\w-]*", re.ASCII)


def cases(settings: FetchSettings, source: str, drop: Path) -> Iterator[Path]:
    """`source` is a reporter, such as `alaska`, or one volume of it, such as `us/372`."""
    reporter, _, volume = source.partition("/")
    with httpx.Client(base_url=settings.caselaw_url, timeout=120, follow_redirects=True) as client:

        def get(path: str) -> Any:
            return patiently(lambda: client.get(path).raise_for_status())

        listed = [] if volume else get(f"/{_plain(reporter)}/VolumesMetadata.json").json()
        for name in [volume] if volume else [each["volume_folder"] for each in listed]:
            folder = drop / "caselaw" / _plain(reporter) / _plain(name)
            if (folder / ".whole").exists():
                continue
            for case in get(f"/{reporter}/{name}/CasesMetadata.json").json():
                path = folder / f"{_plain(case['file_name'])}.json"
                if not path.exists():
                    answer = get(f"/{reporter}/{name}/cases/{path.name}")
                    answer.json()  # a proxy's error page must not pass for the case
                    folder.mkdir(parents=True, exist_ok=True)
                    yield write_whole(path, answer.content, private=False)
            if folder.exists():
                (folder / ".whole").touch()


def _plain(name: str) -> str:
    if not _NAME.fullmatch(name):
        raise BadInput(
            f'{name!r} is no reporter, volume or case; write fetch.volumes like "us/372"'
        )
    return name
