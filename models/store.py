"""Which models are used, and where their files are. Only `download` touches the network."""

import os
from pathlib import Path

from law.errors import BadInput
from law.records import Record

CPU_GENERATOR = "HuggingFaceTB/SmolLM2-360M-Instruct"
_FILES = ["*.json", "*.safetensors", "*.txt", "*.model", "*.jinja"]
_OTHER_RUNTIMES = ["onnx/*", "openvino/*", "runs/*"]
os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")


class ModelSettings(Record):
    """Each is a Hugging Face model id or a folder."""

    embedder: str = "sentence-transformers/all-MiniLM-L6-v2"
    """Any sentence-transformers model. Changing it rebuilds the index."""
    reranker: str = "cross-encoder/ms-marco-MiniLM-L6-v2"
    """A cross-encoder with one output."""
    entailment: str = "MoritzLaurer/DeBERTa-v3-large-mnli-fever-anli-ling-wanli"
    """A classifier with `entailment` and `contradiction` labels."""
    reader: str = "google/flan-t5-large"
    """A sequence-to-sequence model that answers yes or no: the second check on a conclusion."""
    generator: str = CPU_GENERATOR
    """A chat model."""


def download(model: str) -> Path:
    return _snapshot(model, local_files_only=False)


def locate(model: str) -> Path:
    from huggingface_hub.errors import HFValidationError, LocalEntryNotFoundError

    try:
        return _snapshot(model, local_files_only=True)
    except (LocalEntryNotFoundError, HFValidationError):
        raise BadInput(
            f"the model {model} is not on this machine; run `nightclerk setup`"
        ) from None


def is_staged(model: str) -> bool:
    try:
        return any(locate(model).glob("*.safetensors"))
    except BadInput:
        return False


def version(model: str) -> str:
    """The id with the hub's commit, for the audit log."""
    return model if Path(model).is_dir() else f"{model}@{locate(model).name}"


def _snapshot(model: str, local_files_only: bool) -> Path:
    from huggingface_hub import snapshot_download

    if Path(model).is_dir():
        return Path(model)
    return Path(
        snapshot_download(
            model,
            allow_patterns=_FILES,
            ignore_patterns=_OTHER_RUNTIMES,
            local_files_only=local_files_only,
        )
    )
