"""Against a local server that follows the two services' documented paging, limits and errors."""

import json
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlencode, urlsplit

import pytest

from law.errors import BadInput, JobFailed
from nightclerk import Nightclerk
from tests import reading, servers

TEXT = "We hold that the owner of ferry number {} is liable for lost baggage."


def cluster(number, modified):
    return {
        "id": number, "docket_id": number, "case_name": f"Alder{number} v. Birch", "date_filed": "2024-05-06",
        "date_modified": f"2024-06-{modified:02}T10:00:00.5-07:00", "precedential_status": "Published",
        "citations": [{"volume": 144, "reporter": "S. Ct.", "page": str(number)}, {"volume": 9602, "reporter": "U.S.", "page": str(number)}],
    }  # fmt: skip


class Services(BaseHTTPRequestHandler):
    def do_GET(self):
        url = urlsplit(self.path)
        query, parts = dict(parse_qsl(url.query)), url.path.strip("/").split("/")
        self.server.seen.append(url.path)
        if fault := self.server.faults.pop(len(self.server.seen), None):
            return self.reply(fault[0], {"detail": "Request was throttled."}, fault[1])
        if parts[0] != "api":
            return self.static(parts)
        if self.headers["Authorization"] != "Token secret":
            return self.reply(401, {"detail": "Invalid token."})
        if parts[3] == "dockets":
            return self.reply(200, {"docket_number": f"23-{parts[4]}"})
        if parts[3] == "opinions":
            rows = [
                {"type": "020lead", "plain_text": TEXT.format(query["cluster"]), "cluster": "link"}
            ]
        else:
            assert (query["docket__court"], query["order_by"]) == ("scotus", "date_modified")
            since = query.get("date_modified__gte", "")[:10]
            rows = sorted(
                (c for c in self.server.clusters.values() if c["date_modified"] >= since),
                key=lambda c: c["date_modified"],
            )
        start = int(query.get("cursor", 0))
        following = f"{self.server.url}{url.path}?{urlencode(query | {'cursor': start + 2})}"
        page = {
            "count": len(rows),
            "next": following if rows[start + 2 :] else None,
            "previous": None,
        }
        return self.reply(200, page | {"results": rows[start : start + 2]})

    def static(self, parts):
        case = {
            "name_abbreviation": "Cedar v. Dogwood", "decision_date": "1990-02-03", "court": {"name": "Supreme Court of the United States"},
            "citations": [{"type": "official", "cite": f"9700 U.S. {parts[-1][3]}"}],
            "casebody": {"opinions": [{"type": "majority", "text": TEXT.format(parts[-1][3])}]},
        }  # fmt: skip
        listings = {
            "VolumesMetadata.json": [{"volume_folder": "9700"}],
            "CasesMetadata.json": [{"file_name": name} for name in self.server.files],
        }
        self.reply(200 if parts[0] == "us" else 404, listings.get(parts[-1], case))

    def reply(self, status, body, wait=None):
        self.send_response(status)
        if wait:
            self.send_header("Retry-After", wait)
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())


@pytest.fixture
def services():
    with servers.serving(ThreadingHTTPServer(("127.0.0.1", 0), Services)) as server:
        server.url, server.seen, server.faults = f"http://127.0.0.1:{server.server_port}", [], {}
        server.clusters, server.files = (
            {n: cluster(n, n) for n in range(1, 6)},
            ["0001-01", "0005-01"],
        )
        yield server


def fetching(home, services, wanted, token="secret"):
    urls = f'courtlistener_url = "{services.url}/api/rest/v4"\ncaselaw_url = "{services.url}"'
    (home / "nightclerk.toml").write_text(
        f'[fetch]\n{wanted}\ncourtlistener_token = "{token}"\n{urls}\n'
    )
    return Nightclerk(home)


def test_courtlistener_is_paged_resumed_and_followed(tmp_path, services):
    clerk = fetching(tmp_path, services, 'courts = ["scotus"]')
    services.faults = {2: (429, "0"), 4: (503, "0"), 11: (429, "85774")}
    assert [(f.cases, f.throttled) for f in clerk.fetch()] == [(3, True)]
    assert [(f.cases, f.throttled) for f in clerk.fetch()] == [(2, False)]
    services.seen.clear()
    assert ([f.cases for f in clerk.fetch()], len(services.seen)) == ([0], 1)
    services.clusters[2] = cluster(2, 20)
    assert [f.cases for f in clerk.fetch()] == [1]

    readings, quarantined = reading.read(tmp_path / "drop")
    assert not quarantined
    tags = {(r.citation, r.jurisdiction, r.docket, str(r.effective)) for r in readings}
    assert tags == {(f"9602 U.S. {n}", "us.scotus", f"23-{n}", "2024-05-06") for n in range(1, 6)}


def test_a_volume_is_fetched_once_and_a_missing_one_fails_alone(tmp_path, services):
    clerk = fetching(tmp_path, services, 'volumes = ["absent/1", "us"]')
    with pytest.raises(JobFailed, match="absent/1: there is no such thing"):
        list(clerk.fetch())
    assert [r.citation for r in reading.read(tmp_path / "drop")[0]] == [
        "9700 U.S. 1",
        "9700 U.S. 5",
    ]
    services.seen.clear()
    assert (
        [f.cases for f in fetching(tmp_path, services, 'volumes = ["us/9700"]').fetch()],
        services.seen,
    ) == ([0], [])


def test_mistakes_are_named_and_a_listing_cannot_write_outside_the_folder(tmp_path, services):
    with pytest.raises(JobFailed, match="token was refused"):
        list(fetching(tmp_path, services, 'courts = ["scotus"]', "wrong").fetch())
    services.files = ["../../escaped"]
    for wanted, cause in [
        ("", "nothing to fetch"),
        ('courts = ["9th Cir."]', "no CourtListener court"),
        ('volumes = ["us/1"]', "escaped"),
    ]:
        with pytest.raises(BadInput, match=cause):
            list(fetching(tmp_path, services, wanted).fetch())
