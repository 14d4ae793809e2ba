"""Takes each configured source in turn. One that fails does not keep the others from theirs."""

from collections.abc import Callable, Iterator
from pathlib import Path

import httpx
from courtlistener.exceptions import CourtListenerAPIError
from tqdm import tqdm

from jobs.fetch import caselaw_access, courtlistener
from jobs.fetch.patience import Throttled, status_of
from jobs.workspace import Workspace
from law.errors import BadInput, JobFailed
from law.records import Record

_CAUSES = {
    400: "the service does not know that id",
    401: "the token was refused",
    403: "access was refused",
    404: "there is no such thing",
}


class Fetched(Record):
    source: str
    cases: int = 0
    throttled: bool = False
    """True where the service's allowance ran out. The next run resumes."""


def fetch(workspace: Workspace) -> Iterator[Fetched]:
    settings, failures = workspace.settings.fetch, []
    sources: list[tuple[Callable[..., Iterator[Path]], str]] = [
        (courtlistener.cases, court) for court in settings.courts
    ]
    sources += [(caselaw_access.cases, volume) for volume in settings.volumes]
    if not sources:
        raise BadInput(
            "there is nothing to fetch; set fetch.courts or fetch.volumes in nightclerk.toml"
        )
    workspace.create()
    with workspace.library.lock("fetch"):
        for cases, name in sources:
            fetched = Fetched(source=name)
            try:
                for _ in tqdm(
                    cases(settings, name, workspace.library.drop),
                    name,
                    unit=" cases",
                    mininterval=5,
                ):
                    fetched.cases += 1
            except Throttled:
                fetched.throttled = True
            except (httpx.HTTPError, CourtListenerAPIError, ValueError, KeyError) as error:
                status = status_of(error) or 0
                failures.append(f"{name}: {_CAUSES.get(status) or status or type(error).__name__}")
            yield fetched
    if failures:
        raise JobFailed(f"fetching failed ({'; '.join(failures)}); what arrived is kept")
