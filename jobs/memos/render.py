"""A memo as a file. Users' and courts' text stays text in every format."""

import re
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from urllib.parse import quote

import jinja2

from jobs.memos import charts, outline
from lake.files import write_whole
from lake.rows import Notice
from law.memo import Memo
from law.records import digest

FORMATS = ("md", "html", "docx", "json")
# A bracket is markup only as part of a link, so "[T]he" and "[sic]" are left alone.
_MARKDOWN = re.compile(r"[\\`*_<>|~#]|&(?=#?\w+;)|\](?=[(\[:])|^[-+=]|(?<=^\d)[.)]|(?<=^\d\d)[.)]")
_LONGEST_NAME = 200


def text(memo: Memo, form: str) -> str:
    if form == "json":
        return memo.model_dump_json(indent=2) + "\n"
    return (
        _templates(form)
        .get_template(f"memo.{form}.jinja")
        .render(memo=memo, outline=outline.of(memo))
    )


def save(memo: Memo, form: str, folder: Path) -> Path:
    path = folder / f"{file_name(memo.id)}.{form}"
    folder.mkdir(mode=0o700 if memo.matter else 0o777, parents=True, exist_ok=True)
    if form == "docx":
        from jobs.memos import word

        return write_whole(path, word.render(memo), private=bool(memo.matter))
    return write_whole(path, text(memo, form), private=bool(memo.matter))


def save_all(memos: Sequence[Memo], form: str, folder: Path) -> list[tuple[Memo, Path]]:
    """Each matter's memos go in a folder of their own. HTML memos get an index page."""
    saved = []
    for matter in dict.fromkeys(memo.matter for memo in memos):
        own, place = [memo for memo in memos if memo.matter == matter], folder / (matter or "")
        saved += [(memo, save(memo, form, place)) for memo in own]
        if form == "html" and len(own) > 1:
            save_index(own, "Memoranda", place)
    return saved


def save_index(memos: Sequence[Memo], title: str, folder: Path) -> Path:
    """One page that links to the memos' HTML files in the same folder."""
    page = _templates("html").get_template("index.html.jinja")
    written = page.render(
        memos=memos,
        title=title,
        charts=charts.of(memos),
        link=lambda m: f"{quote(file_name(m.id))}.html",
    )
    return write_whole(folder / "index.html", written, private=any(m.matter for m in memos))


def save_notice(notice: Notice, folder: Path) -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    page = _templates("html").get_template("notice.html.jinja").render(notice=notice)
    return write_whole(
        folder / f"RECALL {file_name(notice.memo_id)} {notice.id[:6]}.html", page, private=False
    )


def file_name(memo_id: str) -> str:
    name = quote(memo_id, safe=" ")
    if len(name) > _LONGEST_NAME or name.lower() == "index" or name.startswith("."):
        return f"{name[:_LONGEST_NAME].lstrip('.')}-{digest(memo_id)[:8]}"
    return name


def _as_text(value: object) -> str:
    return _MARKDOWN.sub(lambda mark: "\\" + mark[0], " ".join(str(value).split()))


@cache
def _templates(form: str) -> jinja2.Environment:
    templates = jinja2.Environment(
        loader=jinja2.PackageLoader("jobs.memos"),
        autoescape=form == "html",
        finalize=_as_text if form == "md" else None,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.globals["fictional_notice"] = outline.FICTIONAL_NOTICE
    return templates
