"""The grammar of a draft, made afresh for each request from its evidence.

A quotation line is one literal, id and sentence together. So no other id can appear, no word of a
quotation can change, and no sentence can be credited to another passage. It is written in GBNF,
which llguidance, both of vLLM's backends and llama.cpp read.
"""

import re
from collections.abc import Sequence

from law.draft import (
    DECLINED,
    IN_A_POINT,
    LONGEST_POINT,
    POINT,
    SHORTEST_POINT,
    Evidence,
    quotation_lines,
)

_POINT = f'[A-Z] {IN_A_POINT}{{{SHORTEST_POINT - 2},{LONGEST_POINT - 2}}} "."'
A_SENTENCE = f"root ::= point\npoint ::= {_POINT}\n"


def for_evidence(evidence: Sequence[Evidence], may_decline: bool = False) -> str:
    declining = f" | {_literal(DECLINED)}" * may_decline
    return (
        f'root ::= quotation "\\n" {_literal(POINT)} point "\\n"{declining}\n'
        f"quotation ::= {' | '.join(map(_literal, quotation_lines(evidence)))}\n"
        f"point ::= {_POINT}\n"
    )


def _literal(text: str) -> str:
    escaped = re.sub(r'["\\]', r"\\\g<0>", text)
    return '"' + re.sub(r"[\x00-\x1f\x7f]", lambda mark: f"\\x{ord(mark[0]):02x}", escaped) + '"'
