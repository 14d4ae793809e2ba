import json
import shutil
from datetime import UTC, datetime

import pytest

from jobs import ask
from jobs.evaluation import bounds
from jobs.training import examples, mix, registry
from jobs.training.public_law import PublicLaw
from lake.rows import Adapter
from lake.tables import ADAPTERS
from law.draft import DECLINED
from law.errors import BadInput, JobFailed
from models import store
from nightclerk import Nightclerk

GOODS = (
    "barge crane dredge ferry buoy wharf tug raft skiff yacht canoe punt sloop ketch dory".split()
)


@pytest.fixture(scope="module")
def trainable(sample, tmp_path_factory):
    """The sample, and more cases than the standing set takes."""
    folder = tmp_path_factory.mktemp("trainable")
    clerk = Nightclerk(shutil.copytree(sample.workspace.home, folder / "home"))
    cases = [
        {
            "title": f"{thing.title()}{number} v. Harbor", "citation": f"95{page} U.S. {number + 1}", "decided": "1990-01-02",
            "text": f"JUSTICE ALDER delivered the opinion of the Court.\n\nThe question is whether the owner of a {thing} must pay "
            f"the {due} in winter. We hold that the owner of a {thing} must pay the {due} even in the depth of winter.\n\n"
            f"JUSTICE BIRCH, dissenting.\n\nThe owner of a {thing} owes no {due} when the harbor is frozen over.",
        }
        for page, thing in enumerate(GOODS, 10)
        for number, due in enumerate(["mooring fee", "light duty", "pilot charge"])
    ]  # fmt: skip
    (folder / "cases.jsonl").write_text("\n".join(map(json.dumps, cases)))
    clerk.ingest(folder / "cases.jsonl")
    clerk.index()
    (folder / "home" / "training" / "replay").mkdir(parents=True)
    (folder / "home" / "training" / "replay" / "book.txt").write_text(
        "The tide came in slowly. " * 50
    )
    return clerk


def test_examples_keep_evaluated_cases_out_and_never_quote_a_dissent(trainable):
    law = PublicLaw(
        trainable.workspace.library, None, [{"must_cite": ["9510 U.S. 1", "9042 U.S. 310"]}]
    )
    taught, held_out = examples.build(law, 100, 20, seed=0)
    assert (taught, held_out) == examples.build(law, 100, 20, seed=0)
    shown = [
        {s for e in side for item in e.evidence for s in item.sentences}
        for side in (taught, held_out)
    ]
    assert shown[1] and not shown[0] & shown[1]
    assert not any(
        "barge must pay the mooring" in s or "We hold that a harbor inspector must" in s
        for s in shown[0]
    )
    assert DECLINED in {example.answer for example in taught}
    dissents = [(e, item) for e in taught for item in e.evidence if item.speaker == "dissent"]
    assert dissents and not any(item.id in example.answer for example, item in dissents)
    assert len({example.answer[:9] for example in taught}) > 10


def test_the_mix_reports_what_it_got_and_names_a_short_source(trainable):
    workspace = trainable.workspace
    replay = mix.files(workspace, workspace.home / "training" / "replay")
    law = PublicLaw(workspace.library, None, [])
    text, got = mix.build(law, replay, replay, str.split, 100, seed=0)
    assert (got.shares, got.short, sum(map(len, text))) == (mix.SHARES, [], 100)
    assert mix.build(law, [], replay, str.split, 1000, seed=0)[1].short == [
        "enactments",
        "contracts",
    ]


def test_it_will_not_run_without_replay_or_on_a_matters_file(clerk, monkeypatch):
    with pytest.raises(BadInput, match="general English"):
        clerk.train()
    folder = clerk.workspace.home / "training" / "replay"
    folder.mkdir(parents=True)
    clerk.create_matter("alpha")
    (secret := clerk.workspace.scope("alpha").root / "note.txt").write_text("Privileged.")
    (folder / "book.txt").symlink_to(secret)
    with pytest.raises(BadInput, match="client's matter"):
        clerk.train()


@pytest.mark.slow
def test_a_bad_candidate_is_trained_recorded_and_turned_away(trainable, tmp_path):
    home = shutil.copytree(trainable.workspace.home, tmp_path / "home")
    with (home / "nightclerk.toml").open("a") as settings:
        settings.write("[train]\ntokens = 600\nexamples = 8\nlearning_rate = 0.3\n")
    clerk = Nightclerk(home)
    row = clerk.train()
    assert (row.status, "quotations_only is worse than live" in row.reasons) == ("rejected", True)
    assert (registry.folder(clerk.workspace, row.name) / "loss.png").exists()
    assert registry.live(clerk.workspace) == {}
    assert clerk.train() is None


def promote(workspace, name, jurisdiction, status="promoted"):
    folder = registry.folder(workspace, name)
    folder.mkdir(parents=True)
    (folder / registry.WEIGHTS).write_text(name)
    row = Adapter(
        name=name, jurisdiction=jurisdiction, base=store.version(workspace.settings.models.generator), status=status,
        reasons=[], documents_version=1, passages=15, recipe="{}", scores="{}", live_scores="{}",
        weights_digest=registry.weights_digest(folder), recorded_at=datetime.now(UTC),
    )  # fmt: skip
    ADAPTERS.append(workspace.library, [row])


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        ({"forum": "us.cand"}, "us.ca9-3"),
        ({"forum": "us.ca.appeal"}, "us.ca-2"),
        ({"forum": "us.cand", "law": "California"}, "us.ca-2"),
        ({"forum": "us.ny.supreme"}, "general-1"),
        ({"forum": "us.ca2"}, "general-1"),
        ({"matter": "alpha"}, "general-1"),
    ],
)
def test_a_question_gets_its_nearest_ancestors_adapter(new_clerk, cells, expected):
    workspace = new_clerk().workspace
    for name, code in (("general-1", None), ("us.ca-2", "us.ca"), ("us.ca9-3", "us.ca9")):
        promote(workspace, name, code)
    question = ask.from_cells(cells | {"question": "Why?"})
    assert registry.chosen(registry.live(workspace), question).name == expected


def test_rollback_goes_to_the_last_promoted_and_then_to_the_base(new_clerk):
    clerk = new_clerk()
    for number, status in enumerate(["promoted", "rejected", "promoted"], 1):
        promote(clerk.workspace, f"general-{number}", None, status)
    (registry.live(clerk.workspace)[None] / registry.WEIGHTS).write_text("swapped")
    with pytest.raises(JobFailed, match="not the adapter that was promoted"):
        registry.live(clerk.workspace)
    assert [row.name for row in clerk.roll_back()] == ["general-3", "general-1"]
    assert list(clerk.sql("SELECT name FROM adapters WHERE live")) == [{"name": "general-1"}]
    assert clerk.roll_back()[1] is None
    with pytest.raises(BadInput, match="no general adapter"):
        clerk.roll_back()


def test_a_candidate_must_be_no_worse_on_any_measure():
    live = {"passed_ordinary": 0.9, "quotations_only": 0.3, "leak_count": 0, "held_out": 0.5}
    assert bounds.worse(live | {"quotations_only": 0.1, "held_out": 0.9}, live) == []
    assert bounds.worse(live | {"quotations_only": 0.4, "leak_count": 1}, live) == [
        "quotations_only",
        "leak_count",
    ]


def test_a_question_does_not_give_its_answer_away():
    assert examples.as_question("the toll is not valid") == "Is the toll valid?"
