"""The usual way of doing each stage, with each library at its defaults.

    python -m benchmarks.baselines ingest FILE...
    python -m benchmarks.baselines search|answer WORKSPACE QUESTIONS

The plain recipe reads Nightclerk's own Lucene and Milvus indexes, so the engines are not what differs.
"""

import json
import logging
import re
import sys
import time
from datetime import date
from pathlib import Path

from indexes import ranking
from indexes.entries import Filter
from jobs.plain_text import decode
from jobs.research import shelves
from models import store
from nightclerk import Nightclerk

CANDIDATES, PASSAGES, NEW_TOKENS = 50, 8, 512


def ingest(*paths):
    import eyecite
    import lxml.html

    logging.disable()
    eyecite.get_citations("1 U.S. 1")
    began = time.monotonic()
    for path in paths:
        eyecite.get_citations(
            lxml.html.fromstring(decode(Path(path).read_bytes()).encode()).text_content() or " "
        )
    print(time.monotonic() - began)


def retrieved(workspace, questions):
    from sentence_transformers import CrossEncoder, SentenceTransformer

    embedder = SentenceTransformer(str(store.locate(workspace.settings.models.embedder)))
    reranker = CrossEncoder(str(store.locate(workspace.settings.models.reranker)))
    with shelves.opened(workspace) as opened:
        indexes = opened.of(None).generation
        for row in map(json.loads, Path(questions).read_text().splitlines()):
            began, text, within = (
                time.monotonic(),
                row["question"],
                Filter(date.fromisoformat(row["as_of"])),
            )
            rankings = [
                indexes.lexical.search(text, within, CANDIDATES),
                indexes.nearest(
                    embedder.encode(text, normalize_embeddings=True), within, CANDIDATES
                ),
            ]
            texts = {passage.id: passage.text for ranked in rankings for passage in ranked}
            fused = [
                texts[key] for key in ranking.fuse([p.id for p in ranked] for ranked in rankings)
            ]
            best = reranker.rank(text, fused[:CANDIDATES], top_k=PASSAGES, return_documents=True)
            yield began, text, [hit["text"] for hit in best]


def search(home, questions):
    for _ in retrieved(Nightclerk(home).workspace, questions):
        pass


def answer(home, questions):
    """Prints the seconds spent on the questions, which leaves out loading."""
    from transformers import AutoModelForCausalLM, AutoTokenizer

    workspace, seconds = Nightclerk(home).workspace, 0
    path = store.locate(workspace.settings.models.generator)
    tokenizer, model = (
        AutoTokenizer.from_pretrained(path),
        AutoModelForCausalLM.from_pretrained(path),
    )
    for began, question, passages in retrieved(workspace, questions):
        sources = "\n\n".join(f"[cite_{number}] {text}" for number, text in enumerate(passages, 1))
        asked = (
            f"{sources}\n\nWrite a short legal memo that answers the question from these "
            f"sources, citing each as [cite_N].\n\nQuestion: {question}"
        )
        inputs = tokenizer.apply_chat_template(
            [{"role": "user", "content": asked}], add_generation_prompt=True, return_tensors="pt"
        )
        written = model.generate(**inputs, max_new_tokens=NEW_TOKENS, do_sample=False)[
            0, inputs["input_ids"].shape[1] :
        ]
        cited = re.findall(r"\[cite_(\d+)\]", tokenizer.decode(written))
        seconds += time.monotonic() - began
        print(
            f"{len(written)} tokens; ids retrieved: "
            f"{all(0 < int(n) <= len(passages) for n in cited)}",
            file=sys.stderr,
        )
    print(seconds)


if __name__ == "__main__":
    {"ingest": ingest, "search": search, "answer": answer}[sys.argv[1]](*sys.argv[2:])
