"""The whole flow, through the DAGs, on the fictional sample."""

import json
import logging
import tempfile
from importlib.resources import files
from pathlib import Path

from jobs import setup
from jobs.memos import render
from jobs.settings import Settings
from jobs.workspace import Workspace
from nightclerk.api import Nightclerk
from nightclerk.local_airflow import LocalAirflow
from nightclerk.output import Output

log = logging.getLogger("nightclerk")
SAMPLE = Path(str(files("nightclerk"))) / "sample"


def run(settings: Settings, out: Output) -> None:
    home = Path(tempfile.mkdtemp(prefix="nightclerk-demo-"))
    Workspace(home).create(fictional=True)
    # The models are the user's; a Milvus server or a Spark cluster of theirs is left alone.
    models = [f"{role} = {json.dumps(name)}" for role, name in settings.models.model_dump().items()]
    (home / "nightclerk.toml").write_text("\n".join(["[models]", *models, ""]))
    clerk = Nightclerk(home)
    airflow = LocalAirflow(clerk.workspace)
    if setup.missing(clerk.workspace.settings):
        clerk.setup()

    log.info("[1/4] Preparing Airflow")
    airflow.prepare()
    log.info("[2/4] DAG nightclerk_ingest: the sample into Delta")
    airflow.run("nightclerk_ingest", folder=str(SAMPLE / "law"))
    log.info("[3/4] DAG nightclerk_index: the quality gate, then Lucene and Milvus")
    airflow.run("nightclerk_index")
    clerk.ask(file=SAMPLE / "questions.csv")
    log.info("[4/4] DAG nightclerk_answer: drafting, verifying and delivering")
    airflow.run("nightclerk_answer")

    memos = sorted(clerk.memos(), key=lambda memo: memo.id)
    for form in render.FORMATS:
        render.save_all(memos, form, home / "memos")
    for status in ("answered", "refused", "failed"):
        for memo in [memo for memo in memos if memo.status == status][:1]:
            out.show(memo, f"{render.text(memo, 'md')}\n\n{'-' * 72}\n")
    out.show(
        {"workspace": str(home), "memos": str(home / "memos")},
        f"All {len(memos)} memos: {home / 'memos' / 'index.html'}\nDelta tables: "
        f"{home / 'library' / 'tables'}\n"
        f"Airflow's log: {airflow.log}\n"
        f'Try: nightclerk sql "SELECT * FROM verdicts" --home {home}',
    )
