"""Every setting of `nightclerk.toml`. docs/settings.md is generated from these declarations."""

from datetime import date

from pydantic import Field

from indexes.generations import MilvusSettings
from lake.settings import SparkSettings, StorageSettings
from law.records import Record
from models.store import ModelSettings, ServerSettings, has_gpu


class AnswerSettings(Record):
    librarian: str = "the law librarian"
    """Whose queue refusals go to."""
    hyde: bool = False
    """Also search for a passage that the generator imagines."""
    deadline: str = "8h"
    """When `answer` stops: a length of time such as `90m`, or a time of day such as `06:30`."""
    batch: int = Field(default_factory=lambda: 64 if has_gpu() else 16, ge=1)
    """Questions drafted and committed together. With a GPU, the default is 64."""


class TrainSettings(Record):
    replay: str = "training/replay"
    """A folder of general English, relative to the workspace. `train` will not run without it."""
    contracts: str = "training/contracts"
    """A folder of public contracts and pleadings."""
    tokens: int = Field(default_factory=lambda: 20_000_000 if has_gpu() else 20_000, ge=100)
    """Of continued pretraining. With a GPU, the default is 20,000,000."""
    examples: int = Field(default_factory=lambda: 20_000 if has_gpu() else 400, ge=4)
    """Of instruction tuning, at most. With a GPU, the default is 20,000."""
    rank: int = Field(default=16, ge=16, le=64)
    """LoRA's rank."""
    learning_rate: float = Field(default_factory=lambda: 1e-4 if has_gpu() else 6e-4, gt=0)
    """With a GPU, the default is 0.0001."""
    seed: int = 0
    """Fixes the data, their order and the initial weights."""
    least_change: float = Field(default=0.05, ge=0)
    """`train` skips until the number of passages has changed by this share."""


class FetchSettings(Record):
    courts: list[str] = []
    """CourtListener's ids of the courts to follow, such as `scotus` and `ca9`."""
    filed_since: date = date(2020, 1, 1)
    """Earlier cases are left to the volumes and the bulk files, which cost no requests."""
    courtlistener_token: str = ""
    """By default, `COURTLISTENER_API_TOKEN`."""
    courtlistener_url: str = "https://www.courtlistener.com/api/rest/v4"
    """Its API."""
    volumes: list[str] = []
    """The Caselaw Access Project's reporters or volumes, such as `alaska` and `us/372`."""
    caselaw_url: str = "https://static.case.law"
    """Its static files."""


class MailSettings(Record):
    host: str = ""
    """An SMTP server. Empty means that no mail is sent."""
    port: int = 587
    """Its port."""
    starttls: bool = True
    """Whether to require TLS, with a verified certificate."""
    login: str = ""
    """The account, if the server wants one."""
    password: str = ""
    """Its password."""
    sender: str = "nightclerk@localhost"
    """Who the mail is from."""
    domain: str = ""
    """Completes the address of a user who is not named by one."""
    librarian: str = ""
    """Who hears of refusals."""
    operator: str = ""
    """Who hears of failed tasks."""


class AirflowSettings(Record):
    database: str = ""
    """For `nightclerk airflow`, such as `postgresql+psycopg://user:password@host/db`. Empty means SQLite."""


class Settings(Record):
    answer: AnswerSettings = AnswerSettings()
    spark: SparkSettings = SparkSettings()
    milvus: MilvusSettings = MilvusSettings()
    models: ModelSettings = ModelSettings()
    server: ServerSettings = ServerSettings()
    train: TrainSettings = TrainSettings()
    storage: StorageSettings = StorageSettings()
    airflow: AirflowSettings = AirflowSettings()
    fetch: FetchSettings = FetchSettings()
    mail: MailSettings = MailSettings()
