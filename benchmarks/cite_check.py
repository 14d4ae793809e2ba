"""Plants faults in real opinions' text, and counts what `check` finds and what it wrongly flags.

    python -m benchmarks.cite_check WORKSPACE [SEED] [OPINIONS] [--show]

Each opinion is checked as of the day before it. Its citations of cases that the library holds
count as sound, though courts do misquote, unless the case had by then been overruled.
Each fault goes into a copy of one paragraph, at a full citation.
"""

import json
import random
import re
import sys
from collections import Counter
from datetime import date, timedelta

from jobs.check.job import body_of, check_text
from jobs.ingest.formats.text import from_text
from lake import citator
from lake.catalog import Catalog
from lake.tables import CURRENT, DOCUMENTS
from law import citations
from law.citations import graph
from nightclerk import Nightclerk

EACH_KIND = 40
QUOTED_BEFORE = re.compile(r'["\u201c]([^"\u201c\u201d\[\]]{50,300})["\u201d] $')


class Planter:
    """Each method gives the paragraph with one fault at `cite`, or None where it does not fit."""

    def __init__(self, scope, cases, draw):
        self.cases, self.draw, self.catalog = cases, draw, Catalog(scope)
        self.fallen = {t.cited for t in citator.treatments(scope) if t.kind != "questioned"}

    def passages(self, cite):
        case = self.cases[cite.citation]
        return self.catalog.passages([case.id])[case.id]

    def quotation(self, text, cite):
        """One that the cited majority has letter for letter."""
        quoted = QUOTED_BEFORE.search(text[: cite.start])
        bare = quoted and quoted[1][1:].rstrip(".,; ")
        return (
            quoted
            if bare and any(bare in p.text and p.part == "majority" for p in self.passages(cite))
            else None
        )

    def wrong_case(self, text, cite):
        other = self.draw.choice([c for c in self.cases.values() if " v. " in c.title])
        return text.replace(cite.name, other.title) if other.citation != cite.citation else None

    def misquoted(self, text, cite):
        if not (quoted := self.quotation(text, cite)):
            return None
        words = quoted[1].split()
        at, other = self.draw.randrange(1, len(words) - 1), self.draw.choice(text.split())
        change = self.draw.choice([["not", words[at]], [], [other], ["always"], None])
        if change is None:
            words = self.draw.choice(list(self.cases.values())).title.split() + words[::-1]
        else:
            words[at : at + 1] = change
        same = re.findall(r"\w+", " ".join(words).lower()) == re.findall(r"\w+", quoted[1].lower())
        return None if same else text.replace(quoted[1], " ".join(words).replace('"', ""))

    def wrong_pin(self, text, cite):
        if not (cite.pin or "").isdigit() or not any(p.pin for p in self.passages(cite)):
            return None
        shift = (
            self.draw.choice([-4, 3, 7])
            if self.quotation(text, cite)
            else self.draw.choice([-300, 300])
        )
        written = text[cite.start : cite.end]
        wrong = re.sub(rf", {cite.pin}\b", f", {abs(int(cite.pin) + shift) or 1}", written)
        return text.replace(written, wrong) if wrong != written else None

    def not_majority(self, text, cite):
        quoted = self.quotation(text, cite)
        dissent = [
            p.quote(s)
            for p in (self.passages(cite) if quoted else [])
            if p.part == "dissent"
            for s in p.sentences
        ]
        plain = [sentence for sentence in dissent if re.fullmatch(r"[\w ,;'-]{80,300}\.", sentence)]
        return text.replace(quoted[1], self.draw.choice(plain)) if plain else None

    def not_found(self, text, cite):
        pages = sorted({int(p.pin) for p in self.passages(cite) if (p.pin or "").isdigit()})
        volume, _, page = cite.citation.split()
        inside = [each for each in pages[:-1] if each > int(page)]
        fake = inside and f"Quennell v. Harbottle, {volume} U.S. {self.draw.choice(inside)}"
        return text[: cite.start] + fake + text[cite.end :] if fake else None

    def bad_law(self, text, cite):
        """Nothing is changed but the date. The citator's own recall is measured apart."""
        return text if cite.citation in self.fallen else None


def in_full(text, cases):
    """Each paragraph with a citation that we hold. A short form is written out, to stand alone."""
    for cite in graph.mentions(text):
        if cite.form != "name" and cite.citation in cases and " v. " in (cite.name or ""):
            written = text[cite.start : cite.end]
            if cite.form != "full":
                written = ", ".join(filter(None, [cite.name, cite.citation, cite.pin]))
            before = text[: cite.start].rpartition("\n\n")[2]
            paragraph = before + written + text[cite.end :].partition("\n\n")[0]
            for found in citations.find(paragraph):
                if found.start == len(before) and found.name and " U.S. " in found.citation:
                    yield paragraph, found


def main(home, seed="0", count="120"):
    scope, draw = Nightclerk(home).workspace.library, random.Random(int(seed))
    cases = {d.citation: d for d in DOCUMENTS.read(scope, f"kind = 'case' AND {CURRENT}")}
    half = sorted(cases)[int(seed) % 2 :: 2]  # even and odd seeds share no opinion
    planter, sound, places = Planter(scope, cases, draw), Counter(), []

    def check(text, day):
        return check_text(scope, body_of(from_text(text).blocks), None, day)

    for case in (cases[key] for key in draw.sample(half, int(count))):
        passages = planter.catalog.passages([case.id])[case.id]
        passages = [p for p in passages if p.part not in ("head", "syllabus")]
        text = "\n\n".join(passage.text.replace("\n", "\n\n") for passage in passages)
        eve = case.effective - timedelta(days=1)
        for result in check(text, eve):
            if (
                result.verdict not in ("not_covered", "bad_law")
                and " U.S. " in result.citation
                and result.citation != case.citation
            ):
                sound[result.verdict] += 1
                if result.is_finding and "--show" in sys.argv:
                    print(case.citation, result.verdict, "|", result.written, "|", result.detail)
        places += [(*place, eve) for place in in_full(text, cases)]
    draw.shuffle(places)
    found = {}
    for kind in ("wrong_case", "misquoted", "wrong_pin", "not_majority", "not_found", "bad_law"):
        outcomes = []
        for paragraph, cite, day in places:
            if cite.citation not in cases or (cite.citation in planter.fallen) != (
                kind == "bad_law"
            ):
                continue  # one fault at a time
            if kind == "bad_law" and re.search(r"(?i)overrul", paragraph):
                continue  # the writer has owned up to it
            if len(outcomes) < EACH_KIND and (planted := getattr(planter, kind)(paragraph, cite)):
                results = check(planted, date.today() if kind == "bad_law" else day)
                volume = cite.citation.rpartition(" ")[0]
                outcomes.append(
                    any(r.verdict == kind and r.citation.startswith(volume) for r in results)
                )
                if not outcomes[-1] and "--show" in sys.argv:
                    print(
                        "MISSED",
                        kind,
                        planted[max(0, cite.start - 250) : cite.end + 80],
                        [(r.verdict, r.detail) for r in results if r.citation.startswith(volume)],
                    )
        found[kind] = [sum(outcomes), len(outcomes)]
    caught, planted = map(sum, zip(*found.values(), strict=True))
    flagged = 1 - sound["verified"] / sound.total()
    print(
        json.dumps(
            {
                "found": round(caught / planted, 3),
                "by_kind": found,
                "wrongly_flagged": round(flagged, 4),
                "sound": sound,
            }
        )
    )


if __name__ == "__main__":
    main(*(argument for argument in sys.argv[1:] if argument != "--show"))
