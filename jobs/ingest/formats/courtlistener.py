"""A CourtListener opinion, from the API or the bulk files."""

from collections.abc import Mapping
from typing import Any

import lxml.html

from jobs.ingest.formats import Found, markup
from jobs.ingest.formats.text import from_text
from law import court_names, jurisdictions
from law.citations import reporters

_MARKUP = (
    "html_with_citations",
    "xml_harvard",
    "html_lawbox",
    "html_columbia",
    "html_anon_2020",
    "html",
)
_PARTS = {
    "015unamimous": "majority",  # sic
    "020lead": "majority",
    "025plurality": "plurality",
    "030concurrence": "concurrence",
    "035concurrenceinpart": "concurrence_in_part",
    "040dissent": "dissent",
    "050addendum": "unattributed",
}


def is_opinion(record: Mapping[str, Any]) -> bool:
    return "plain_text" in record or "html_with_citations" in record


def opinion(record: Mapping[str, Any]) -> Found:
    html = next((record[name] for name in _MARKUP if record.get(name)), "")
    if html.lstrip().startswith("<pre"):  # the plain text again, with its citations linked
        found = from_text(
            record.get("plain_text") or lxml.html.fromstring(html).text_content(),
            keep_offsets=False,
        )
    elif html:
        found = Found(markup.blocks_of(html))
    else:
        found = from_text(record.get("plain_text") or "", keep_offsets=False)
    found.cells = {"kind": "case", "part": _PARTS.get(record.get("type", ""), "combined")}
    if isinstance(cluster := record.get("cluster"), Mapping):
        found.cells |= _tags(cluster)
    return found


def _tags(cluster: Mapping[str, Any]) -> dict[str, str]:
    """`cluster` also has its docket's `court_id` and `docket_number`."""
    cited = [f"{c['volume']} {c['reporter']} {c['page']}" for c in cluster.get("citations", [])]
    first, *parallel = sorted(cited, key=reporters.officialness) or [""]
    filed, approximate = cluster.get("date_filed") or "", cluster.get("date_filed_is_approximate")
    cells = {
        "title": cluster.get("case_name"),
        "decided": filed[:4] if approximate in (True, "t") else filed,
        "court": cluster.get("court_id") and court(cluster["court_id"]),
        "docket": cluster.get("docket_number"),
        "citation": first,
        "parallel_citations": "; ".join(parallel),
        "published": "no" if cluster.get("precedential_status") == "Unpublished" else "",
    }
    return {name: value for name, value in cells.items() if value}


def court(court_id: str) -> str:
    """Our code for a CourtListener court id or, failing that, the best name to put in a message."""
    from courts_db import find_court_by_id

    code = f"us.{court_id}"
    if code in jurisdictions.vocabulary() and jurisdictions.get(code).is_court:
        return code
    for known in find_court_by_id(court_id):
        if named := court_names.find_court(known["name"]) or court_names.find_court(
            known["citation_string"]
        ):
            return named
        if known["system"] == "state" and known["type"] == "trial":
            return court_names.find_court(f"{known['location']} trial courts") or str(known["name"])
        if known.get("parent"):
            return court(known["parent"])
        return str(known["name"])
    return court_id
