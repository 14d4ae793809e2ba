"""Where and at what precision the models run."""

import ctypes
import platform
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

import torch
import transformers

from law.errors import BadInput
from models import store

transformers.logging.set_verbosity_error()
transformers.logging.disable_progress_bar()
# glibc hands each freed tensor back to the kernel, and faulting it in again costs a seventh of the time.
if platform.libc_ver()[0] == "glibc":
    _TRIM_THRESHOLD, _MMAP_THRESHOLD = -1, -3
    ctypes.CDLL(None).mallopt(_TRIM_THRESHOLD, 512 * 1024**2)
    ctypes.CDLL(None).mallopt(_MMAP_THRESHOLD, 32 * 1024**2)


@cache
def device() -> str:
    return "cuda" if torch.cuda.is_available() else "cpu"


@cache
def dtype() -> torch.dtype:
    """bf16 only where the hardware has it: emulated, it is slower than fp32."""
    if device() == "cuda":
        return torch.bfloat16 if torch.cuda.is_bf16_supported() else torch.float32
    return torch.bfloat16 if torch.cpu._is_avx512_bf16_supported() else torch.float32


def causal_model(name: str) -> Any:
    path = store.locate(name)
    try:
        return transformers.AutoModelForCausalLM.from_pretrained(
            path, dtype=dtype(), trust_remote_code=False, use_safetensors=True
        )
    except ValueError:
        raise BadInput(
            f"the generator {name} is not a kind of model that transformers has built in, and "
            "a model's own code is never run; choose another"
        ) from None


def encoder_options() -> dict[str, Any]:
    # On short texts the CPU's fused attention kernel is slower than plain matrix products.
    return {"dtype": dtype()} | ({"attn_implementation": "eager"} if device() == "cpu" else {})


def batches_by_length(lengths: Sequence[int]) -> Iterator[list[int]]:
    """Indexes of texts of like length. On a CPU a batch should fit the cache, not the memory."""
    budget = 32_768 if device() == "cuda" else 900
    batch: list[int] = []
    for index in sorted(range(len(lengths)), key=lengths.__getitem__):
        if batch and (len(batch) + 1) * lengths[index] > budget:
            yield batch
            batch = []
        batch.append(index)
    if batch:
        yield batch
