"""The controlled vocabulary of courts, legislatures and agencies."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date
from functools import cache
from typing import Literal

from law import reference

FEDERAL = "us"
SUPREME_COURT = "us.scotus"

Level = Literal[
    "sovereign", "agency", "supreme", "circuit", "district", "bankruptcy", "bankruptcy_panel",
    "special", "high", "appeal", "trial",
]  # fmt: skip
STATE_LEVELS = ("high", "appeal", "trial")
_DIVISIONS = {
    "N": "Northern",
    "S": "Southern",
    "E": "Eastern",
    "W": "Western",
    "M": "Middle",
    "C": "Central",
}
_TRIAL_COURTS = ["Superior Court", "Circuit Court", "Court of Common Pleas", "Court of Chancery"]


@dataclass(frozen=True)
class Jurisdiction:
    code: str
    name: str
    level: Level
    parent: str | None = None
    """The court that reviews it today; for an agency or a state, the United States."""
    state: str | None = None
    """The state or territory it belongs to or, for a federal court, sits in."""
    start: date | None = None
    end: date | None = None
    abbreviation: str = ""
    """What stands before the year in a citation."""
    aliases: tuple[str, ...] = field(default=(), repr=False)
    """Other names. `Name@1976-..` held only in those years."""

    @property
    def is_court(self) -> bool:
        return self.level not in ("sovereign", "agency")

    @property
    def is_state_court(self) -> bool:
        return self.level in STATE_LEVELS

    @property
    def sovereign(self) -> str:
        """Whose law this body makes or belongs to."""
        if self.level == "sovereign":
            return self.code
        return self.state if self.state and self.is_state_court else FEDERAL

    def existed(self, on: date) -> bool:
        return (self.start or date.min) <= on <= (self.end or date.max)


@cache
def vocabulary() -> dict[str, Jurisdiction]:
    listed = [
        Jurisdiction(**{**court, "aliases": tuple(court["aliases"])})
        for court in reference.toml("courts.toml")["court"]
    ]
    states = [entry for row in reference.rows("states.csv") for entry in _state(row)]
    return {entry.code: entry for entry in [*listed, *_circuits(), *states, *_agencies()]}


def get(code: str) -> Jurisdiction:
    return vocabulary()[code]


def lineage(code: str | None) -> list[str | None]:
    """A body, the courts above it within its own sovereign, that sovereign, and None for all."""
    if code is None:
        return [None]
    above, sovereign = [code], get(code).sovereign
    while (parent := get(above[-1]).parent) and get(parent).sovereign == sovereign:
        above.append(parent)
    return [*dict.fromkeys([*above, sovereign]), None]


def circuit_of(code: str, on: date) -> str | None:
    """The court of appeals over a federal court on a day; a circuit is its own."""
    court = get(code)
    while court.level != "circuit":
        if court.parent is None or not court.is_court or court.is_state_court:
            return None
        court = get(court.parent)
    if court.existed(on):
        return court.code
    earlier: str | None = reference.toml("courts.toml")["carved_from"].get(court.code)
    return earlier


def agency_for(title: int, part: int) -> str:
    """The agency that owns a part of the CFR, or the United States where none is listed."""
    for row in reference.rows("agencies.csv"):
        for span in row["cfr_parts"].split():
            owned_title, first, last = map(int, span.replace(":", "-").split("-"))
            if owned_title == title and first <= part <= last:
                return f"us.agency.{row['id']}"
    return FEDERAL


def _circuits() -> Iterator[Jurisdiction]:
    for key, circuit in reference.toml("courts.toml")["circuits"].items():
        word, ordinals = circuit["word"], circuit["ordinals"]
        forms = [f"{name} Circuit" for name in (word, *ordinals)]
        courts = ["Court of Appeals", "Circuit Court of Appeals"]
        aliases = [
            f"{us}{court} {form}"
            for us in ("", "United States ")
            for court in courts
            for form in forms
        ]
        aliases += [*forms, *(f"{name} Cir." for name in (word, *ordinals))]
        aliases += [f"C.A. {key}", f"C.C.A. {key}", *(f"C.A. {name}" for name in ordinals)]
        if key == "dc":
            aliases += [
                "United States Court of Appeals for the District of Columbia",
                "Court of Appeals of the District of Columbia@..-1941",
            ]
        yield Jurisdiction(
            f"us.ca{key}", f"United States Court of Appeals for the {word} Circuit", "circuit",
            SUPREME_COURT, None, circuit["start"], None, f"{ordinals[0]} Cir.", tuple(aliases),
        )  # fmt: skip
        if key in ("1", "2", "6", "8", "9", "10"):
            aliases = [f"Bankruptcy Appellate Panel {form}" for form in forms]
            aliases += [name for n in ordinals for name in (f"B.A.P. {n} Cir.", f"{n} Cir. B.A.P.")]
            yield Jurisdiction(
                f"us.bap{key}", f"United States Bankruptcy Appellate Panel for the {word} Circuit",
                "bankruptcy_panel", f"us.ca{key}", abbreviation=f"B.A.P. {ordinals[0]} Cir.",
                aliases=tuple(aliases),
            )  # fmt: skip


def _state(row: dict[str, str]) -> Iterator[Jurisdiction]:
    code, name, short = f"us.{row['postal']}", row["name"], row["abbreviation"].split("|")
    aliases = (*short, row["postal"], f"{name} Legislature", f"{name} General Assembly")
    yield Jurisdiction(code, name, "sovereign", FEDERAL, code, aliases=aliases)

    def court(level: Level, parent: str, names: list[str], endings: list[str]) -> Jurisdiction:
        cited = [f"{state} {ending}".strip() for state in short for ending in endings]
        spelled = [f"{state} {title}" for state in (name, *short) for title in names]
        return Jurisdiction(
            f"{code}.{'supreme' if level == 'high' else level}",
            f"{name} {'trial courts' if level == 'trial' else names[0].partition('@')[0]}",
            level, parent, code, abbreviation=cited[0], aliases=(*spelled, *cited),
        )  # fmt: skip

    above = f"{code}.supreme"
    yield court("high", SUPREME_COURT, row["high_court"].split("|"), [""])
    endings = [ending for ending in row["appeal_abbreviations"].split("|") if ending]
    if row["appeal_court"]:
        usual = [] if row["postal"] == "ny" else ["Ct. App.", "App. Ct.", "App."]
        yield court("appeal", above, row["appeal_court"].split("|"), endings + usual)
        above = f"{code}.appeal"
    trial = [title for title in _TRIAL_COURTS if title not in row["appeal_court"].split("|")]
    if row["postal"] == "ny":
        trial.append("Supreme Court")
    cited = ["Super. Ct.", "Cir. Ct.", "Dist. Ct.", "Ch.", "Ct. Com. Pl."]
    cited = ["Sup. Ct."] if row["postal"] == "ny" else [e for e in cited if e not in endings]
    yield court("trial", above, trial, cited)
    for division in row["districts"].split():
        yield from _federal_courts_in(row, division)


def _federal_courts_in(row: dict[str, str], division: str) -> Iterator[Jurisdiction]:
    stem, letters, district = row["postal"], "D.", f"District of {row['name']}"
    if division in _DIVISIONS:
        stem += division.lower()
        letters, district = f"{division}.D.", f"{_DIVISIONS[division]} {district}"
    alone = row["postal"] != "dc"
    district = district if alone else row["name"]
    irregular = reference.toml("courts.toml")["irregular_ids"]
    code, bankruptcy = (f"us.{irregular.get(stem + kind, stem + kind)}" for kind in "db")
    cited = [f"{letters} {state}" for state in row["abbreviation"].split("|")]
    state = f"us.{row['postal']}"
    aliases = [*cited, f"District Court for the {district}", *[district] * alone]
    yield Jurisdiction(
        code, f"United States District Court for the {district}", "district",
        f"us.ca{row['circuit']}", state, date(1960, 2, 21) if stem == "ak" else None,
        abbreviation=cited[0], aliases=tuple(aliases),
    )  # fmt: skip
    aliases = [*(f"Bankr. {form}" for form in cited), f"Bankruptcy Court for the {district}"]
    yield Jurisdiction(
        bankruptcy, f"United States Bankruptcy Court for the {district}", "bankruptcy", code, state,
        abbreviation=aliases[0], aliases=tuple(aliases),
    )  # fmt: skip


def _agencies() -> Iterator[Jurisdiction]:
    for row in reference.rows("agencies.csv"):
        name, *others = row["name"].split("|")
        # Two-letter ids are states' postal codes or look like them.
        initials = [row["id"]] if 2 < len(row["id"]) <= 6 and row["id"] != "state" else []
        aliases = (*others, *initials, f"United States {name}")
        yield Jurisdiction(f"us.agency.{row['id']}", name, "agency", FEDERAL, aliases=aliases)
