"""Trains one LoRA adapter on a frozen base: on running text, and then on instructions.

It runs under `accelerate launch`, a process for each GPU, on a folder that `jobs.training` filled.
"""

import json
import subprocess
import sys
from pathlib import Path
from typing import Any

import torch
from peft import LoraConfig, get_peft_model
from transformers import DataCollatorForSeq2Seq, Trainer, TrainingArguments, set_seed
from transformers.trainer_callback import PrinterCallback, ProgressCallback

from law.errors import BadInput, JobFailed
from models import runtime
from models.chat import Chat
from models.recipe import STAGES, Recipe

# The q, k, v and o projections, under the names that architectures give them, fused or not.
_ATTENTION = {
    "q_proj", "k_proj", "v_proj", "o_proj", "qkv_proj", "out_proj", "query_key_value", "dense",
    "c_attn", "Wqkv", "c_proj",
}  # fmt: skip
_SEQUENCES_IN_A_STEP = {"cpu": (2, 2), "cuda": (8, 2)}  # at once, and times accumulated


def launch(folder: Path) -> None:
    gpus = torch.cuda.device_count()
    command = [sys.executable, "-m", "accelerate.commands.launch", "--num_machines=1"]
    command += ["--mixed_precision=no", "--dynamo_backend=no", "--main_process_ip=127.0.0.1"]
    command += ["--multi_gpu"] * (gpus > 1) + [f"--num_processes={max(1, gpus)}"]
    if subprocess.run([*command, "--module", __name__, folder], check=False).returncode:
        raise JobFailed("training stopped; run it again to resume from the last checkpoint")


def attention_projections(model: Any) -> list[str]:
    found = [
        name
        for name, _ in model.named_modules()
        if name.rpartition(".")[2] in _ATTENTION and ("attn." in name or "attention." in name)
    ]
    if not found:
        raise BadInput("the generator has no attention projections that we know how to adapt")
    return found


def train(folder: Path) -> None:
    recipe = Recipe.model_validate_json((folder / "recipe.json").read_bytes())
    set_seed(recipe.seed)
    base, chat = runtime.causal_model(recipe.base), Chat.load(recipe.base)
    chat.tokenizer.pad_token = chat.tokenizer.pad_token or chat.tokenizer.eos_token
    adapting = LoraConfig(
        r=recipe.rank,
        lora_alpha=2 * recipe.rank,
        target_modules=attention_projections(base),
        task_type="CAUSAL_LM",
    )
    model, losses = get_peft_model(base, adapting), {}
    for stage in STAGES:
        trainer = Trainer(
            model=model,
            args=_arguments(recipe, folder / "checkpoints" / stage),
            train_dataset=json.loads((folder / f"{stage}.json").read_bytes()),
            data_collator=DataCollatorForSeq2Seq(chat.tokenizer),
        )
        for noisy in (PrinterCallback, ProgressCallback):
            trainer.remove_callback(noisy)
        trainer.add_callback(_Bar)
        trainer.train(resume_from_checkpoint=_last_whole_checkpoint(folder / "checkpoints" / stage))
        losses[stage] = [
            (row["step"], row["loss"]) for row in trainer.state.log_history if "loss" in row
        ]
    if trainer.is_world_process_zero():
        model.save_pretrained(folder)
        (folder / "losses.json").write_text(json.dumps(losses))


def _arguments(recipe: Recipe, checkpoints: Path) -> Any:
    at_once, accumulated = _SEQUENCES_IN_A_STEP[runtime.device()]
    return TrainingArguments(
        str(checkpoints),
        seed=recipe.seed,
        num_train_epochs=1,
        learning_rate=recipe.learning_rate,
        warmup_steps=0.05,
        per_device_train_batch_size=at_once,
        gradient_accumulation_steps=accumulated,
        activation_checkpointing=runtime.device() == "cuda",
        ddp_find_unused_parameters=False,
        dataloader_pin_memory=runtime.device() == "cuda",
        logging_steps=1,
        save_steps=recipe.steps_between_checkpoints,
        save_total_limit=2,
        report_to="none",
    )


def _last_whole_checkpoint(checkpoints: Path) -> str | None:
    """The trainer's state is written last, so a checkpoint without it was cut off by a kill."""
    states = [s for s in checkpoints.glob("checkpoint-*/trainer_state.json") if s.stat().st_size]
    last = max(states, key=lambda state: int(state.parent.name.rpartition("-")[2]), default=None)
    return str(last.parent) if last else None


class _Bar(ProgressCallback):  # type: ignore[misc]
    def on_log(self, *_: Any, logs: dict[str, float], **__: Any) -> None:
        if self.training_bar is not None and "loss" in logs:
            self.training_bar.set_postfix(loss=f"{logs['loss']:.3f}", refresh=False)


if __name__ == "__main__":
    train(Path(sys.argv[1]))
