"""A GLM-4 with random weights and a tokenizer of its own, for where the real one cannot be had."""

import tokenizers
import torch
from transformers import AutoModelForCausalLM, Glm4Config, PreTrainedTokenizerFast

from models import runtime
from models.chat import Chat

NINE_B = {
    "hidden_size": 4096, "intermediate_size": 13696, "num_hidden_layers": 40, "head_dim": 128,
    "num_attention_heads": 32, "num_key_value_heads": 2, "vocab_size": 151552,
}  # fmt: skip
TINY = {
    "hidden_size": 64, "intermediate_size": 128, "num_hidden_layers": 2, "head_dim": 16,
    "num_attention_heads": 4, "num_key_value_heads": 2, "vocab_size": 1024,
}  # fmt: skip
_CONTROL = ["<|endoftext|>", "[gMASK]", "<sop>", "<|system|>", "<|user|>", "<|assistant|>"]
_TEMPLATE = (
    "[gMASK]<sop>{% for m in messages %}<|{{ m.role }}|>\n{{ m.content }}{% endfor %}"
    "{% if add_generation_prompt %}<|assistant|>\n{% endif %}"
)


def make(shape, texts):
    """The chat and the model. The tokenizer is learnt from `texts`."""
    learnt = tokenizers.ByteLevelBPETokenizer()
    learnt.train_from_iterator(
        texts, shape["vocab_size"], min_frequency=1, show_progress=False, special_tokens=_CONTROL
    )
    tokenizer = PreTrainedTokenizerFast(
        tokenizer_object=learnt._tokenizer, eos_token="<|user|>", pad_token="<|endoftext|>"
    )
    tokenizer.chat_template = _TEMPLATE
    config = Glm4Config(**shape, pad_token_id=0, eos_token_id=tokenizer.eos_token_id)
    torch.manual_seed(0)
    with torch.device(runtime.device()):
        return Chat(tokenizer), AutoModelForCausalLM.from_config(config, dtype=runtime.dtype())
