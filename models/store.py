"""Which models are used, and where their files are. Only `download` touches the network."""

import os
import shutil
import subprocess
from functools import cache
from pathlib import Path

from pydantic import Field

from law.errors import BadInput
from law.records import Record, digest

CPU_GENERATOR = "HuggingFaceTB/SmolLM2-360M-Instruct"
GPU_GENERATOR = "zai-org/GLM-4-9B-0414"
# GLM in bf16, the other models, and room for a batch.
_GPU_MEBIBYTES = 22_000
_FILES = ["*.json", "*.safetensors", "*.txt", "*.model", "*.jinja"]
_OTHER_RUNTIMES = ["onnx/*", "openvino/*", "runs/*"]
os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")


@cache
def has_gpu() -> bool:
    """Whether a GPU here can hold the GPU default. Asking torch would cost every command seconds."""
    if not shutil.which("nvidia-smi") or os.environ.get("CUDA_VISIBLE_DEVICES") in ("", "-1"):
        return False
    query = ["nvidia-smi", "--query-gpu=memory.total", "--format=csv,noheader,nounits"]
    sizes = subprocess.run(query, capture_output=True, text=True, check=False).stdout.split()
    return any(size.isdigit() and int(size) >= _GPU_MEBIBYTES for size in sizes)


class ServerSettings(Record):
    url: str = ""
    """A vLLM server's address, ending in `/v1`. Empty means that the generator runs in process."""
    model: str = ""
    """The name that it serves the generator under, if that is not `models.generator`."""
    key: str = ""
    """Its API key."""
    concurrency: int = Field(default=16, ge=1)
    """Requests in flight."""
    timeout: float = Field(default=300, gt=0)
    """Seconds for one request."""
    retries: int = Field(default=3, ge=0)
    """After a timeout, a lost connection, 429 or 5xx, with a growing wait."""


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
    generator: str = Field(default_factory=lambda: GPU_GENERATOR if has_gpu() else CPU_GENERATOR)
    """A chat model. With a GPU of 24 GB or more, the default is `zai-org/GLM-4-9B-0414`."""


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
    """The id with the hub's commit or, for a folder, a digest of its files' sizes and times."""
    if not Path(model).is_dir():
        return f"{model}@{locate(model).name}"
    weights = sorted(Path(model).glob("*.safetensors"))
    return f"{model}@{digest([(w.name, w.stat().st_size, w.stat().st_mtime) for w in weights])}"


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
