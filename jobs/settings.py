"""Every setting of `nightclerk.toml`. docs/settings.md is generated from these declarations."""

from pydantic import Field

from indexes.generations import MilvusSettings
from law.records import Record
from models.store import ModelSettings, ServerSettings, has_gpu


class SparkSettings(Record):
    master: str = "local[*]"
    """Where Spark runs."""
    memory: str = "3g"
    """The driver's heap."""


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


class Settings(Record):
    answer: AnswerSettings = AnswerSettings()
    spark: SparkSettings = SparkSettings()
    milvus: MilvusSettings = MilvusSettings()
    models: ModelSettings = ModelSettings()
    server: ServerSettings = ServerSettings()
    train: TrainSettings = TrainSettings()
