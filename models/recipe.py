"""All that decides an adapter's weights, besides its data."""

from law.records import Record

STAGES = ("pretraining", "instruction")
UNSCORED = -100
"""The label of a token that is read and not learnt."""


class Recipe(Record):
    base: str
    rank: int
    seed: int
    learning_rate: float
    steps_between_checkpoints: int = 25
