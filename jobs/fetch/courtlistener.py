"""A court's cases from CourtListener's API, oldest change first. Each cluster becomes one file."""

import json
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

from courtlistener import CourtListener

from jobs.fetch.patience import patiently
from jobs.settings import FetchSettings
from lake.files import write_whole
from law.errors import BadInput


def cases(settings: FetchSettings, court: str, drop: Path) -> Iterator[Path]:
    if not court.isalnum():
        raise BadInput(f"fetch.courts has {court!r}, which is no CourtListener court id")
    try:
        client = CourtListener(settings.courtlistener_token, base_url=settings.courtlistener_url)
    except ValueError:
        raise BadInput("CourtListener needs a token; set COURTLISTENER_API_TOKEN") from None
    with client:
        (folder := drop / "courtlistener" / court).mkdir(parents=True, exist_ok=True)
        # Cursor paging allows this order. The mark's name holds the filter that it was reached under.
        mark = folder / f".modified-{settings.filed_since}"
        filters = {
            "docket__court": court,
            "date_filed__gte": settings.filed_since,
            "order_by": "date_modified",
        }
        filters |= {"date_modified__gte": mark.read_text()} if mark.exists() else {}
        for cluster in _all(client.clusters.list(**filters)):
            path = folder / f"{int(cluster['id'])}.jsonl"
            if _modified(path) != cluster["date_modified"]:
                docket = patiently(
                    partial(client.dockets.get, cluster["docket_id"], "docket_number")
                )
                told = cluster | {"court_id": court, "docket_number": docket.get("docket_number")}
                opinions = _all(client.opinions.list(cluster=cluster["id"]))
                if lines := [json.dumps(opinion | {"cluster": told}) for opinion in opinions]:
                    yield write_whole(path, "\n".join(lines), private=False)
            write_whole(mark, cluster["date_modified"])


def _all(pages: Any) -> Iterator[dict[str, Any]]:
    yield from patiently(pages.get_results)
    while pages.has_next():
        patiently(pages.next)
        yield from pages.get_results()


def _modified(path: Path) -> str | None:
    if not path.exists():
        return None
    return str(json.loads(path.read_text().partition("\n")[0])["cluster"]["date_modified"])
