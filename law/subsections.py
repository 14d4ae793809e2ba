"""Works out each paragraph's subsection, such as `(b)(2)(A)`, from the labels that open it."""

import re
from collections.abc import Sequence

from law.blocks import Block
from law.records import Passage

_LABEL = r"\(([a-z]{1,5}|[A-Z]{1,4}|\d{1,3}[A-Za-z]?)(-\d+[A-Za-z]?)?\)"
_FIRST = re.compile(rf"\s*{_LABEL}")
# A second label may follow at once, or after the first one's short heading.
_FOLLOWING = re.compile(rf"(?:\s*|\s[A-Z][^()]{{1,110}}?(?:\.\s+|\.?\s?\u2014\s?)){_LABEL}")
_NUMERALS = [
    "x" * (number // 10) + ["", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"][number % 10]
    for number in range(40)
]

Level = tuple[str, int, str]
"""A style (`a`, `A`, `1`, `i`, `I`), a place in that style's sequence, and the label as written."""


def label(blocks: Sequence[Block]) -> None:
    """Sets `path` on each block, unless the source has given paths of its own."""
    if any(block.path for block in blocks):
        return
    labels = [_labels(block.text) for block in blocks]
    upcoming = [name for found in labels for name, _ in found]
    stack: list[Level] = []
    for block, found in zip(blocks, labels, strict=True):
        for name, inserted in found:
            del upcoming[0]
            stack = _placed(stack, name, inserted, upcoming[:1])
        # An unlabelled paragraph gets the outermost subsection: less exact, and never wrong.
        levels = stack if found else stack[:1] if labels[0] else []
        block.path = "".join(f"({written})" for _, _, written in levels)


def _labels(text: str) -> list[tuple[str, str]]:
    found = []
    match = _FIRST.match(text)
    while match and _readings(match[1]):
        found.append((match[1], match[2] or ""))
        match = _FOLLOWING.match(text, match.end())
        if match and all(place != 1 for _, place in _readings(match[1])):
            break
    return found


def _readings(name: str) -> list[tuple[str, int]]:
    """`(i)` is the ninth letter or the first numeral."""
    if name[0].isdigit():
        return [("1", int(re.split(r"\D", name)[0]))]
    lower, found = name.lower(), []
    if len(set(lower)) == 1:
        found.append(("a" if name.islower() else "A", ord(lower[0]) - 96 + 26 * (len(lower) - 1)))
    if lower in _NUMERALS:
        found.append(("i" if name.islower() else "I", _NUMERALS.index(lower)))
    return found


def _placed(stack: list[Level], name: str, inserted: str, upcoming: list[str]) -> list[Level]:
    readings = _readings(name)
    if name.lower() == "i" and [following.lower() for following in upcoming] == ["ii"]:
        readings = readings[1:]
    beside = 0 if inserted or (name[0].isdigit() and not name.isdigit()) else 1
    for depth in reversed(range(len(stack))):
        for style, place in readings:
            if (style, place - beside) == stack[depth][:2]:
                return [*stack[:depth], (style, place, name + inserted)]
    for style, place in readings:
        if place == 1:
            # A second list under one paragraph, as in a run of definitions, starts afresh.
            restarts = bool(stack) and stack[-1][0] == style
            return [*stack[: -1 if restarts else None], (style, place, name + inserted)]
    style, place = readings[0]
    depth = next((d for d in reversed(range(len(stack))) if stack[d][0] == style), len(stack))
    return [*stack[:depth], (style, place, name + inserted)]


def missing(passages: Sequence[Passage], citation: str, pin: str) -> str | None:
    """Says so, where a section has no such subsection."""
    placed = [(passage, sentence) for passage in passages for sentence in passage.sentences]
    steps = re.findall(r"\([^)]*\)", pin) if pin.startswith("(") else []
    for depth in range(1, len(steps) + 1):
        path, parent = "".join(steps[:depth]), "".join(steps[: depth - 1])
        under = [(p, s) for p, s in placed if (s.pin or "").startswith(parent)]
        if any((s.pin or "").startswith(path) for _, s in under):
            continue
        # A list can run on inside one sentence: "... unless (1) ... or (2) ...".
        if any(f" {steps[depth - 1]} " in p.quote(s) and (s.pin or "") == parent for p, s in under):
            return None
        siblings = dict.fromkeys(
            (s.pin or "")[len(parent) :].partition(")")[0] + ")" for _, s in under
        )
        listed = ", ".join(label for label in siblings if label != ")")
        has = f"has only {listed}" if listed else "has no subsections"
        return f"{citation}{pin} does not exist: {citation}{parent} {has}."
    return None
