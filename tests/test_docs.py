import re
import subprocess
import sys
from pathlib import Path

import pytest

from nightclerk.cli import DECLARED

ROOT = Path(__file__).parents[1]
QUERIES = re.findall(r"```sql\n(.*?)```", (ROOT / "docs" / "analysts.md").read_text(), re.DOTALL)


@pytest.mark.parametrize("query", QUERIES, ids=range(len(QUERIES)))
def test_each_documented_query_finds_rows(answered, query):
    assert list(answered.sql(query))


@pytest.mark.parametrize(
    ("page", "generator"), [("data", "data_dictionary"), ("settings", "settings")]
)
def test_the_generated_pages_are_current(page, generator):
    command = [
        sys.executable,
        "-c",
        f"from scripts import reference; print(reference.{generator}(), end='')",
    ]
    generated = subprocess.run(
        command, cwd=ROOT, stdout=subprocess.PIPE, text=True, check=True
    ).stdout
    assert generated == (ROOT / "docs" / f"{page}.md").read_text(), "run `make docs`"


def test_every_command_is_in_the_manual():
    manual = (ROOT / "docs" / "commands.md").read_text()
    assert [name for name in DECLARED if f"`{name}" not in manual] == []


def test_every_link_leads_somewhere():
    for page in [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]:
        for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
            linked = page.parent / target if target else page
            assert linked.exists(), (page, target)
            assert not anchor or f"# {anchor.replace('-', ' ')}" in linked.read_text().lower(), (
                page,
                anchor,
            )
