"""Real peft and the real trainer, on a tiny random GLM."""

import json
import shutil

import pytest
import torch
from safetensors.torch import load_file
from transformers import AutoConfig, AutoModelForCausalLM, Trainer

from jobs.training import registry, workbench
from jobs.training.examples import Example
from law.draft import DECLINED, POINT, quotation_line
from law.errors import BadInput
from models import grammar, lora, prompt, runtime
from models.chat import Chat
from models.engine import Request
from models.generator import Generator
from models.recipe import UNSCORED, Recipe
from quality import verifier
from tests.models.test_grammar import evidence_of

RULE = "We hold that a ferry is liable for lost baggage."
EVIDENCE = evidence_of([[RULE]])
ANSWER = f"{quotation_line(EVIDENCE[0].id, RULE)}\n{POINT}A ferry is liable for lost baggage.\n"


def prepared(folder, base, answer):
    chat = Chat.load(base)
    recipe = Recipe(base=base, rank=16, seed=0, learning_rate=0.01, steps_between_checkpoints=3)
    examples = [Example("issue", "Is a ferry liable?", EVIDENCE, answer)] * 40
    workbench.prepare(folder, recipe, chat, [chat.tokens(RULE)] * 8, examples)
    return folder


@pytest.fixture(scope="module")
def adapters(tiny_glm, tmp_path_factory):
    folder = tmp_path_factory.mktemp("adapters")
    for name, answer in (("general-1", ANSWER), ("us.ca-2", DECLINED)):
        lora.train(prepared(folder / name, tiny_glm, answer))
    return [folder / "general-1", folder / "us.ca-2"]


def request(adapter):
    return Request(
        prompt.reading("Is a ferry liable?", EVIDENCE),
        grammar.for_evidence(EVIDENCE, True),
        adapter,
    )


def test_two_adapters_in_one_batch_give_different_repeatable_drafts(
    tiny_glm, adapters, monkeypatch
):
    monkeypatch.setattr(runtime, "dtype", lambda: torch.float32)  # bf16 rounds differently by batch
    generator, requests = Generator.load(tiny_glm), [request(a) for a in (*adapters, None)]
    untouched = generator.drafts([requests[2]])
    together = generator.drafts(requests)
    assert together[0].text.startswith("[cite_") and together[1].text == DECLINED
    assert not verifier.check_form(together[0], EVIDENCE).outside_grammar
    assert together[2:] == untouched != together[:1]
    assert generator.drafts(requests[::-1])[::-1] == together
    assert [generator.drafts([each])[0] for each in requests] == together


def test_only_attention_is_adapted_and_the_loss_falls(adapters):
    adapted = {name.split(".")[-3] for name in load_file(adapters[0] / registry.WEIGHTS)}
    assert adapted == {"q_proj", "k_proj", "v_proj", "o_proj"}
    losses = json.loads((adapters[0] / "losses.json").read_text())["instruction"]
    assert losses[-1][1] < losses[0][1]
    workbench.plot_losses(adapters[0])
    assert (adapters[0] / "loss.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("kind", "fused"), [("phi3", {"qkv_proj", "o_proj"}), ("gpt2", {"c_attn", "c_proj"})]
)
def test_fused_projections_are_found_and_the_mlp_is_left_alone(kind, fused):
    with torch.device("meta"):
        model = AutoModelForCausalLM.from_config(AutoConfig.for_model(kind, num_hidden_layers=1))
    found = lora.attention_projections(model)
    assert ({name.rpartition(".")[2] for name in found}, len(found)) == (fused, 2)


def test_an_interrupted_run_resumes_to_the_same_weights(tiny_glm, adapters, tmp_path, monkeypatch):
    folder, steps, step = (
        prepared(tmp_path / "general-1", tiny_glm, ANSWER),
        [],
        Trainer.training_step,
    )

    def counted(*arguments, **options):
        steps.append(None)
        if len(steps) == 19:
            raise KeyboardInterrupt
        return step(*arguments, **options)

    monkeypatch.setattr(Trainer, "training_step", counted)
    with pytest.raises(KeyboardInterrupt):
        lora.train(folder)
    lora.train(prepared(folder, tiny_glm, ANSWER))
    assert len(steps) < 19 + 24, "it began again from the start"
    assert registry.weights_digest(folder) == registry.weights_digest(adapters[0])


def test_the_forced_quotation_carries_no_loss(tiny_glm, tmp_path):
    (row, *_) = json.loads((prepared(tmp_path, tiny_glm, ANSWER) / "instruction.json").read_text())
    learnt = Chat.load(tiny_glm).tokenizer.decode([t for t in row["labels"] if t != UNSCORED])
    assert learnt == f"[{EVIDENCE[0].id}] A ferry is liable for lost baggage.\n"


def test_a_batch_is_halved_when_memory_runs_out(tiny_glm, monkeypatch):
    generator, sizes, decode = Generator.load(tiny_glm), [], Generator._decode

    def cramped(self, rows, limit):
        sizes.append(len(rows))
        if len(rows) > 2:
            raise torch.OutOfMemoryError
        decode(self, rows, limit)

    monkeypatch.setattr(Generator, "_decode", cramped)
    assert all(draft.text for draft in generator.drafts([request(None)] * 7, limit=40))
    assert sizes == [7, 3, *[1] * 7]


def test_a_models_own_code_is_never_run(tiny_glm, tmp_path):
    folder = shutil.copytree(tiny_glm, tmp_path / "model")
    (folder / "own.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    mapped = {"AutoConfig": "own.Config", "AutoModelForCausalLM": "own.Model"}
    (folder / "config.json").write_text(json.dumps({"model_type": "own", "auto_map": mapped}))
    with pytest.raises(BadInput, match="own code"):
        runtime.causal_model(str(folder))
    assert not (tmp_path / "ran").exists()


def test_the_gpu_benchmark_runs(monkeypatch, capsys):
    from benchmarks import gpu

    monkeypatch.setattr("sys.argv", ["gpu", "--tiny"])
    gpu.main()
    assert json.loads(capsys.readouterr().out)["ratio"] > 0
