import json
import shutil
import subprocess
import sys
from datetime import timedelta

import pytest
from deltalake import DeltaTable, write_deltalake

from jobs import maintenance
from jobs.audit import export
from lake import audit
from lake.schema import to_arrow
from lake.tables import AUDIT_LOG, MEMOS
from law.errors import JobFailed
from nightclerk import Nightclerk


@pytest.fixture
def desk(answered, tmp_path):
    desk = Nightclerk(shutil.copytree(answered.workspace.home, tmp_path / "home"))
    for user in ("bob", "eve"):
        audit.append(desk.workspace.library, [audit.Event("denial", user)])
    return desk


def faults(desk, since=None):
    return " ".join(fault for result in desk.verify_audit(since) for fault in result.faults)


def rewrite(table, scope, rows):
    shutil.rmtree(table.path(scope))
    write_deltalake(table.path(scope), to_arrow(rows, table.record))


def rechained(rows):
    previous = ""
    for seq, row in enumerate(rows, 1):
        row.seq, row.previous = seq, previous
        row.hash = previous = audit.link(previous, audit.seal(row))
    return rows


def edit(rows, **changes):
    return [rows[0].model_copy(update=changes), *rows[1:]]


def swapped(rows):
    rows[1].seq, rows[2].seq = rows[2].seq, rows[1].seq
    return rows


TAMPERINGS = {
    "edited text": (lambda r: edit(r, payload=r[0].payload.replace("must", "may")), "edited"),
    "backdated": (lambda r: edit(r, logged_at=r[0].logged_at - timedelta(days=1)), "edited"),
    "first removed": (lambda rows: rows[1:], "rows 1 to 1 were removed"),
    "middle removed": (lambda rows: rows[:4] + rows[5:], "rows 5 to 5 were removed"),
    "reordered": (swapped, "moved"),
    "doubled": (lambda rows: [*rows, rows[2]], "twice"),
    "cut short": (lambda rows: rows[:-1], "cut short"),
    "emptied": (lambda rows: [], "cut short"),
    "edited and rehashed": (lambda rows: rechained(edit(rows, subject="other")), "rewritten"),
    "removed and rehashed": (lambda rows: rechained(rows[1:]), "cut short"),
}


@pytest.mark.parametrize("name", TAMPERINGS)
def test_each_kind_of_tampering_is_caught_and_no_later_row_hides_it(desk, name):
    scope, (tamper, finding) = desk.workspace.library, TAMPERINGS[name]
    assert not faults(desk)
    rewrite(AUDIT_LOG, scope, tamper(list(audit.entries(scope))))
    assert finding in faults(desk)
    audit.append(scope, [audit.Event("denial", "mallory")])
    assert faults(desk)


def test_a_restored_table_is_caught(desk):
    table = DeltaTable(AUDIT_LOG.path(desk.workspace.library))
    table.restore(table.version() - 1)
    assert "rolled back" in faults(desk)


@pytest.mark.parametrize("lost", ["_delta_log/*.json", "*.parquet"])
def test_a_deleted_file_is_caught(desk, lost):
    max(AUDIT_LOG.path(desk.workspace.library).glob(lost)).unlink()
    assert faults(desk)


def test_a_memo_edited_outside_the_log_is_caught(desk):
    scope = desk.workspace.library
    rewrite(MEMOS, scope, edit(MEMOS.read(scope), brief_answer="No."))
    assert "1 of the memos differ" in faults(desk)


def test_a_lost_head_is_never_made_anew(desk):
    audit.head_file(desk.workspace.library).unlink()
    assert "is lost" in faults(desk)
    with pytest.raises(JobFailed, match="restore it"):
        audit.append(desk.workspace.library, [audit.Event("denial", "mallory")])


def test_a_head_left_behind_by_a_kill_catches_up(desk):
    scope = desk.workspace.library
    before = audit.head_file(scope).read_text()
    audit.append(scope, [audit.Event("denial", "ada")])
    audit.head_file(scope).write_text(before)
    assert not faults(desk)
    audit.append(scope, [audit.Event("denial", "ada")])
    assert not faults(desk)


def test_an_operator_who_rewrites_the_head_too_is_caught_by_an_earlier_result(desk, tmp_path):
    scope, kept = desk.workspace.library, tmp_path / "heads.jsonl"
    kept.write_text("\n".join(result.model_dump_json() for result in desk.verify_audit()))
    assert not faults(desk, kept)
    rows = list(audit.entries(scope))[:-1]
    rewrite(AUDIT_LOG, scope, rows)
    audit.head_file(scope).write_text(json.dumps({"seq": rows[-1].seq, "hash": rows[-1].hash}))
    assert not faults(desk)
    assert "cut short" in faults(desk, kept)


def test_a_matter_removed_by_hand_is_caught(desk):
    desk.create_matter("alpha")
    desk.set_access("alpha", "ada", granted=True)
    shutil.rmtree(desk.workspace.scope("alpha").root)
    assert "folder is gone" in faults(desk)


def test_an_export_verifies_without_the_workspace_after_optimize_and_vacuum(desk, tmp_path):
    scope = desk.workspace.library
    maintenance.maintain(scope, keep_hours=0)
    assert len(list(AUDIT_LOG.path(scope).glob("*.parquet"))) == 1
    assert not faults(desk)
    paths = [export.save(desk.export_audit(memo.id)[0], tmp_path / "out") for memo in desk.memos()]
    assert "beehive" not in paths[0].read_text().partition('"later_seals"')[2]
    shutil.rmtree(desk.workspace.home)
    assert [export.verify_file(path).faults for path in paths] == [[]] * 4

    paths[0].write_text(paths[0].read_text().replace("harbor", "harbour"))
    command = [
        sys.executable,
        "-m",
        "nightclerk",
        "audit",
        "verify",
        paths[0],
        "--home",
        scope.home,
    ]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    assert (result.returncode, "edited" in result.stdout) == (1, True)
    assert not scope.home.exists()


def test_an_export_rechecks_the_quotations_and_not_the_hash_alone(desk):
    (evidence,) = desk.export_audit("1-lantern")
    file = export.MemoFile.model_validate_json(evidence.entries[0].payload)
    file.memo.sentences[0].quotes[0].text = "We hold that no warrant is ever needed."
    assert list(export.memo_faults(file)) == ["a quotation is not in the text on record"]
