"""The in-process engine against one-at-a-time `generate`, on a model of GLM-4-9B's shape.

    python -m benchmarks.gpu [--tiny]

The weights are random, so nothing is downloaded. `generate` reads the same prompts and writes the
same number of tokens. This times drafting alone, and not research or verification.
"""

import argparse
import json
import random
import re
import time

import torch

from benchmarks import random_glm
from law.draft import Evidence
from models import runtime
from models.engine import drafting
from models.generator import Generator
from nightclerk.demo import SAMPLE

DRAFTS, PLAIN_DRAFTS, TARGET = 128, 6, 10


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--tiny", action="store_true", help="a toy model, to try the command on a CPU"
    )
    tiny = parser.parse_args().tiny
    if not tiny and runtime.device() != "cuda":
        parser.error("there is no GPU here; add --tiny to try the command")
    words = re.findall(r"[a-z]+", " ".join(p.read_text() for p in sorted(SAMPLE.glob("law/*.txt"))))
    draw, requests = random.Random(0), []
    for _ in range(8 if tiny else DRAFTS):
        sentence = f"We hold that {' '.join(draw.choices(words, k=draw.randint(20, 80)))}."
        evidence = [Evidence.alone("cite_41", sentence)]
        requests.append(drafting("", evidence, None, ""))
    texts = [message["content"] for request in requests for message in request.messages]
    chat, model = random_glm.make(random_glm.TINY if tiny else random_glm.NINE_B, texts)
    engine = Generator(chat, model)
    engine.drafts(requests[:2], limit=120)  # warms the kernels for both

    began = time.monotonic()
    drafts = engine.drafts(requests)
    ours = 3600 * len(drafts) / (time.monotonic() - began)
    began = time.monotonic()
    for request, draft in zip(requests[:PLAIN_DRAFTS], drafts, strict=False):
        ids = torch.tensor([chat.tokens(chat.prompt(request.messages))], device=model.device)
        length = len(chat.tokens(draft.text))
        model.generate(ids, do_sample=False, min_new_tokens=length, max_new_tokens=length).cpu()
    plain = 3600 * PLAIN_DRAFTS / (time.monotonic() - began)
    figures = {"name": "drafts per hour", "ours": round(ours), "baseline": round(plain)}
    device = torch.cuda.get_device_name() if runtime.device() == "cuda" else "cpu"
    print(
        json.dumps(figures | {"ratio": round(ours / plain, 1), "target": TARGET, "device": device})
    )


if __name__ == "__main__":
    main()
