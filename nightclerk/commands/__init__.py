"""One function for each command: it calls the API and shows the result. Docstrings are the help."""

from argparse import Namespace
from collections.abc import Callable
from typing import Any

from nightclerk.api import Nightclerk
from nightclerk.output import Output

Handler = Callable[[Nightclerk, Namespace, Output], None]
Argument = tuple[tuple[str, ...], dict[str, Any]]
DECLARED: dict[str, tuple[Handler, tuple[Argument, ...]]] = {}


def arg(*names: str, **options: Any) -> Argument:
    return names, options


def flag(name: str, about: str) -> Argument:
    return arg(name, action="store_true", help=about)


def command(name: str, *arguments: Argument) -> Callable[[Handler], Handler]:
    def declare(handler: Handler) -> Handler:
        DECLARED[name] = handler, arguments
        return handler

    return declare


FORUM = arg("--forum", metavar="J", help='the court, such as "9th Cir." or us.ca9')
AS_OF = arg("--as-of", metavar="D", help="the date of the law (default: today)")
LAW = arg("--law", metavar="L", help="the governing law: federal, patent or a state")
IN_MATTER = (
    arg("--matter", metavar="ID", help="work in this matter"),
    arg("--user", metavar="U", help="who is asking"),
)
ONE_MATTER = arg("--matter", metavar="ID", help="this matter alone")
READER = arg("--user", metavar="U", help="include the matters that this user may read")
