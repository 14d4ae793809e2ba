"""Case names: reading one before a citation, and telling whether two name the same case."""

import re
import unicodedata
from functools import cache

from rapidfuzz.distance import Levenshtein

from law import reference

_JOINERS = frozenset("of the and & for de del la du von van ex rel. et al. al in on to y".split())
NOT_IN_A_NAME = frozenset(
    """See Cf. But Accord Compare Also In E.g. Under Since Thus As And Although While When If After
    Before Because Following Like Unlike Both Until From Contra However Moreover Indeed Though So
    Insofar That This Whether With Yet Given Accordingly Therefore Whereas By To Ibid. Id. Id
    Court Our Does Did Is Was Do Summarize Quote Explain What Citing Applying Of On For Nor Then""".split()
)
_GENERIC = frozenset(
    """united states state people commonwealth city county town board commission commissioner
    company corporation inc co corp ltd llc bank national of the and for ex rel parte re in matter
    et al america american department dept district school education new railroad railway ry insurance
    ins union association assn local case cases north south west east northern southern first
    international general trust life mutual""".split()
)
_COMPANY = {"co", "company", "corp", "corporation", "inc", "ltd", "the"}
_VERSUS = re.compile(r",?\s+(?:v|vs)[.,]?\s+")
_PROCEDURAL = re.compile(r"(?i:in re|ex parte|(?:in the )?matter of|estate of)\s+")
_ABBREVIATED = re.compile(
    r"(?:(?!Court|Act|Rule|State)[A-Z][\w'\u2019]{0,5}|\w+'\w+|(?:[A-Z]\.)+[A-Z])\.,?"
)
_AFTER_A_COMMA = re.compile(r"Inc|Ltd|L\.?L|Jr|v\b|&|[A-Z]\.")
_MC = re.compile(r"\bm[`'\u2019\u2018](?=\w{3})")
_WORD = re.compile(r"\S+")
_LONGEST = 190


def before(text: str, position: int, floor: int = 0) -> tuple[int, str] | None:
    """The name that ends just before `position`, and where it starts."""
    base = max(floor, position - _LONGEST)
    lead = re.sub(r"(?:[\s,(\[]|\(\d{4}\)|\bsupra\b)+$", "", text[base:position])
    words = list(_WORD.finditer(lead))
    start, in_first_party = None, False
    for index in reversed(range(len(words))):
        word = words[index][0].lstrip("([\"\u201c\u2018'")
        previous = words[index - 1][0] if index else ""
        following = words[index + 1][0] if index + 1 < len(words) else ""
        if word.rstrip(".,") in ("v", "vs") and start is not None and not in_first_party:
            in_first_party = True
        elif word.lower() in ("re", "re:", "parte") and index:
            start = words[index - 1].end() - 2
            break
        elif _belongs(word, previous, following, in_first_party):
            start = words[index].end() - len(word) if word[0].isupper() else start
            if word != words[index][0]:
                break  # it opens a bracket or a quotation
        else:
            break
    name = "" if start is None else " ".join(lead[start:].split())
    # "... of the Fifth Cir. 30 F.2d 135": a sentence ended, and the citation has no name.
    if start is None or (
        not in_first_party and re.search(r"(?<!Co)(?<!Inc)(?<!Corp)(?<!Ltd)\.$", name)
    ):
        return None
    return base + start, name


def _belongs(word: str, previous: str, following: str, in_first_party: bool) -> bool:
    bare = word.rstrip(",")
    if word.endswith((";", ":", '"', "\u201d", ")")) or (
        bare in NOT_IN_A_NAME and (in_first_party or bare != "Court")
    ):
        return False
    if word.endswith(".") and not _ABBREVIATED.fullmatch(word) and word not in _JOINERS:
        return False  # it ends the sentence before
    if in_first_party and (
        bare in ("in", "and", "on", "to") or (word != bare and not _AFTER_A_COMMA.match(following))
    ):
        return False
    return (
        word[:1].isupper()
        or bare in _JOINERS
        or (bare.isdigit() and previous in ("No.", "Local", "District", "Lodge"))
    )


def sides(name: str) -> list[str]:
    return _VERSUS.split(_PROCEDURAL.sub("", name), maxsplit=1)


def telling_words(name: str) -> list[str]:
    """The words that set a party apart from other parties."""
    words = re.findall(r"[^\W\d_][^\W_]+", _folded(name))
    return [word for word in words if word not in _GENERIC and word not in ("vs", "no")]


def _folded(name: str) -> str:
    """Without accents or apostrophes, and with one spelling of "Mc" and of "Railroad"."""
    plain = _MC.sub("mc", unicodedata.normalize("NFKD", name).lower())
    return re.sub(r"\br\. ?r\.", "railroad", re.sub(r"['\u2019\u0300-\u036f]", "", plain))


def same_case(first: str, second: str) -> bool:
    """Each party of one name is a party of the other, allowing for abbreviation."""
    ours, theirs = sides(first), sides(second)
    if len(ours) != len(theirs):
        return _same_party(" ".join(ours), " ".join(theirs))
    return any(all(map(_same_party, ours, order)) for order in (theirs, theirs[::-1]))


def could_be(name: str, title: str) -> bool:
    """Looser than `same_case`, for telling a user that a name is wrong: a state or an agency goes by many."""
    ours, theirs = sides(name), sides(title)
    if len(ours) != 2 or len(theirs) != 2:
        return _same_party(" ".join(ours), " ".join(theirs))
    return any(
        all(
            _same_party(a, b) or _is_shortened(a, b) or _is_shortened(b, a)
            for a, b in zip(ours, order, strict=True)
        )
        for order in (theirs, theirs[::-1])
    )


def _is_shortened(short: str, party: str) -> bool:
    """ "Ky." for Kentucky, "Comm'r" for Commissioner: the same first letter, and the rest in order."""
    contractions = re.findall(r"\b([A-Z][a-z]*)(?:\.|['\u2019]([a-rt-z]+))", short)
    patterns = [
        r"\b" + r"\w*".join((stem + ending).lower())
        for stem, ending in contractions
        if len(stem) > 1
    ]
    return any(
        re.search(pattern, party.lower()) for pattern in patterns if pattern != r"\bc\w*o"
    ) or _initials_of(short, party)


def _same_party(first: str, second: str) -> bool:
    ours, theirs = telling_words(first), telling_words(second)
    if any(_abbreviates(a, b) or _abbreviates(b, a) for a in ours for b in theirs):
        return True
    if _initials_of(first, second) or _initials_of(second, first):
        return True
    words = [
        set(re.findall(r"\w+", _folded(party))) - _JOINERS - _COMPANY for party in (first, second)
    ]
    return not (ours and theirs) and (words[0] <= words[1] or words[1] <= words[0])


def _abbreviates(short: str, word: str) -> bool:
    """Equal, cut short ("Elev."), or misread by a letter."""
    if word.startswith(short) and (len(short) >= 3 or short == word):
        return True
    return min(len(short), len(word)) > 5 and Levenshtein.distance(short, word) == 1


def _initials_of(short: str, party: str) -> bool:
    letters = re.sub(r"[^a-z]", "", short.lower())
    initials = "".join(
        word[0] for word in re.findall(r"[a-z]+", _folded(party)) if word not in _JOINERS
    )
    return 1 < len(letters) <= 6 and initials.startswith(letters)


@cache
def places() -> frozenset[str]:
    """Words that name a party in too many cases to name any one of them."""
    states = " ".join(row["name"] for row in reference.rows("states.csv"))
    return frozenset(
        f"{states} federal congress court constitution government act amendment".lower().split()
    )
