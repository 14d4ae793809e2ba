"""The command line: its grammar and its exit codes. `commands` does the work."""

import argparse
import logging
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NoReturn

from law.errors import BadInput, JobFailed
from nightclerk.api import Nightclerk
from nightclerk.commands import DECLARED, corpus, models, office, operations, privilege, research  # noqa: F401
from nightclerk.output import Output

_DISK_FULL = "No space left on device"
_GROUPS = {"matter": "Manage client matters.", "audit": "Verify or export the audit log."}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise BadInput(f"{message}; see `{self.prog} --help`")


def parser() -> argparse.ArgumentParser:
    shared = _Parser(add_help=False, argument_default=argparse.SUPPRESS)
    shared.add_argument("--home", type=Path, help="the workspace (default: $NIGHTCLERK_HOME)")
    shared.add_argument("--json", action="store_true", help="print JSON Lines and nothing else")
    root = _Parser(prog="nightclerk", description="Overnight legal research.", parents=[shared])
    groups = {"": root.add_subparsers(required=True, metavar="COMMAND")}
    for words, (handler, arguments) in DECLARED.items():
        group, _, name = words.rpartition(" ")
        if group not in groups:
            parent = groups[""].add_parser(group, help=_GROUPS[group], parents=[shared])
            groups[group] = parent.add_subparsers(required=True, metavar="ACTION")
        about = handler.__doc__
        added = groups[group].add_parser(name, help=about, description=about, parents=[shared])
        added.set_defaults(handler=handler)
        for names, options in arguments:
            added.add_argument(*names, **options)
    return root


def main(argv: Sequence[str] | None = None) -> int:
    progress = logging.getLogger("nightclerk")
    progress.handlers, progress.propagate = [logging.StreamHandler()], False
    progress.setLevel(logging.INFO)
    try:
        args = parser().parse_args(argv)
        output = Output(getattr(args, "json", False))
        try:
            args.handler(Nightclerk(getattr(args, "home", None)), args, output)
        finally:
            output.close()
    except BadInput as error:
        return _fail(error, 2)
    except BrokenPipeError:
        return 0
    except (JobFailed, OSError) as error:
        return _fail(error, 1)
    except Exception as error:
        # Spark, Lucene and delta-rs each wrap it in an error of their own, many lines long.
        if _DISK_FULL not in str(error):
            raise
        return _fail(OSError(f"{_DISK_FULL}; make room and run this again"), 1)
    except KeyboardInterrupt:
        return 130
    return 0


def _fail(error: Exception, code: int) -> int:
    print("nightclerk:", " ".join(str(error).split()), file=sys.stderr)
    return code
