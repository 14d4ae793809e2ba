import pytest

from lake import tables, views
from lake.scope import Scope
from law.errors import BadInput


@pytest.mark.parametrize("view", views.VIEWS)
def test_every_view_opens_in_an_empty_workspace_and_a_full_one(view, tmp_path, sample):
    for scope in (Scope(tmp_path), sample.workspace.library):
        (row,) = views.query(scope, f"SELECT count(*) AS n FROM (SELECT * FROM {view})")
        assert row["n"] >= 0
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    "query",
    [
        "DELETE FROM documents",
        "SELECT 1; SELECT 2",
        "COPY (SELECT 1) TO '{}/out.csv'",
        "SELECT * FROM read_text('{}/secret.txt')",
        "SELECT * FROM glob('{}/*')",
        "SET enable_external_access = true",
        "",
    ],
)
def test_sql_neither_writes_nor_reads_files(query, tmp_path):
    (tmp_path / "secret.txt").write_text("privileged")
    with pytest.raises(BadInput):
        list(views.query(Scope(tmp_path), query.format(tmp_path)))
    assert [path.name for path in tmp_path.iterdir()] == ["secret.txt"]


def test_tables_stay_readable_by_any_delta_engine(sample):
    protocols = [
        opened.protocol()
        for table in tables.ALL
        if (opened := table.open(sample.workspace.library))
    ]
    assert len(protocols) > 5
    assert all(p.min_reader_version == 1 and p.min_writer_version <= 4 for p in protocols)
