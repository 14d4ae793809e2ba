"""Standard output, kept for results alone."""

import json
import os
import re
import sys
from datetime import date
from decimal import Decimal
from typing import Any

_TERMINAL_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


class Output:
    def __init__(self, as_json: bool) -> None:
        self.as_json = as_json
        # The JVM and native libraries write to descriptor 1 directly, so it is given to stderr.
        sys.stdout.flush()
        self._stream = os.fdopen(os.dup(1), "w", buffering=1, encoding="utf-8", errors="replace")
        os.dup2(2, 1)

    def show(self, record: Any, text: str) -> None:
        """One result: `record` for programs, `text` for people."""
        if self.as_json:
            self.data(record)
        else:
            self.say(text)

    def data(self, record: Any) -> None:
        line = json.dumps(record, default=_plain, ensure_ascii=False)
        print(line.translate(_LINE_BREAKS), file=self._stream)

    def say(self, text: str) -> None:
        if not self.as_json:
            print(_TERMINAL_CONTROL.sub(" ", text), file=self._stream)

    def close(self) -> None:
        sys.stdout.flush()
        os.dup2(self._stream.fileno(), 1)
        self._stream.close()


# Some readers of JSON Lines split on these too.
_LINE_BREAKS = {code: f"\\u{code:04x}" for code in (0x85, 0x2028, 0x2029)}


def _plain(value: Any) -> Any:
    if hasattr(value, "model_dump"):
        return value.model_dump(mode="json")
    if isinstance(value, Decimal):
        return int(value) if value == int(value) else float(value)
    return value.isoformat() if isinstance(value, date) else str(value)
