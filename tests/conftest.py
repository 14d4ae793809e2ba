import shutil
import subprocess
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from jobs import setup
from jobs.settings import Settings
from jobs.workspace import Workspace
from models.store import ModelSettings
from nightclerk import Nightclerk
from nightclerk.demo import SAMPLE

SMALLEST_GENERATOR = "HuggingFaceTB/SmolLM2-135M-Instruct"
SMALLER_READER = "google/flan-t5-base"
SHARED_DATA = Path(__file__).parents[2] / "shared" / "data"

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def models():
    chosen = ModelSettings(generator=SMALLEST_GENERATOR, reader=SMALLER_READER)
    setup.stage(Settings(models=chosen))
    return chosen


@pytest.fixture(scope="session")
def new_clerk(models, tmp_path_factory):
    def make(fictional=True):
        home = tmp_path_factory.mktemp("home")
        Workspace(home).create(fictional)
        (home / "nightclerk.toml").write_text(
            f'[models]\ngenerator = "{models.generator}"\nreader = "{models.reader}"\n'
        )
        return Nightclerk(home)

    return make


@pytest.fixture(scope="session")
def sample(new_clerk):
    """The sample, ingested and indexed. Tests that write to it use `clerk`."""
    clerk = new_clerk()
    clerk.ingest(SAMPLE / "law")
    clerk.index()
    return clerk


@pytest.fixture(scope="session")
def answered(sample, tmp_path_factory):
    """The sample with its questions answered. Copy it before writing to it."""
    home = shutil.copytree(sample.workspace.home, tmp_path_factory.mktemp("answered") / "home")
    clerk = Nightclerk(home)
    clerk.ask(file=SAMPLE / "questions.csv")
    clerk.answer()
    return clerk


@pytest.fixture(scope="session")
def namespaces():
    if subprocess.run(["unshare", "-rnm", "true"], check=False).returncode:
        pytest.skip("this system does not let a user make network and mount namespaces")


@pytest.fixture
def clerk(sample, tmp_path):
    return Nightclerk(shutil.copytree(sample.workspace.home, tmp_path / "home"))


@pytest.fixture(scope="session")
def labels():
    if not SHARED_DATA.exists():
        pytest.skip("the real corpus and its labels are not beside the checkout, in ../shared/data")
    return SHARED_DATA / "labels"


@pytest.fixture(scope="session")
def corpus(labels, tmp_path_factory):
    folder = tmp_path_factory.mktemp("corpus")
    subprocess.run(["sh", SHARED_DATA / "unpack", folder], check=True)
    return folder
