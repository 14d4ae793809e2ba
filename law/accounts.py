"""What others say that a case held: a later court, or the case's own dissenters."""

import re

from law.records import Citation, Passage

VERBS = r"(?:held|holding|decided|ruled|established)\s+that"
FORMS = "form IN ('full', 'supra', 'name')"
_TODAY_HOLDS = re.compile(
    r"(?i)\b(?:the (?:Court|majority)(?:'s|\u2019s)?|today's)(?: \w+){0,2}? (?:holds|concludes"
    r"|decides|rules|declares|holding|conclusion)(?: today| now)?,? that (.+)"
)
_THERE_HELD = re.compile(
    r"(?:(?! v\. .* v\. )[^;]){8,130}?,? \(?(?:(?:where|in which) )?(?:(?:we|this Court"
    rf"|the Court|it was)(?: \w+ly)? )?{VERBS} ([^;]+)"
)


def at(passage: Passage, mention: Citation) -> str | None:
    """In "Alder v. Birch, where we held that X", X."""
    start = mention.start - passage.start
    end = next((s.end for s in passage.sentences if s.start <= start < s.end), start)
    found = _THERE_HELD.match(" ".join(passage.text[start:end].split()))
    return found[1] if found else None


def of_the_majority(sentence: str) -> str | None:
    """In "The Court holds today that X", X."""
    found = _TODAY_HOLDS.search(sentence)
    return found[1] if found else None
