"""Which generator has the most sentences verified, on the leading quotations of memos already written.

python -m benchmarks.generators MEMOS MODEL...    (MEMOS is the folder of `nightclerk eval --out`)
"""

import sys
import time
from pathlib import Path

from law.abridging import abridgements
from law.draft import Evidence
from law.memo import Memo
from models.cross_encoders import Entailment
from models.engine import drafting
from models.generator import Generator
from models.store import ModelSettings
from quality import verifier

MOST = 48

memos = [Memo.model_validate_json(p.read_bytes()) for p in sorted(Path(sys.argv[1]).glob("*.json"))]
quotes = [memo.sentences[0].quotes[0] for memo in memos if memo.sentences]
offered = [
    [Evidence.alone("cite_41", text)]
    for text in dict.fromkeys(q.text for q in quotes if abridgements(q.text))
][:MOST]
entailment = Entailment(ModelSettings().entailment)
for name in sys.argv[2:]:
    generator, began = Generator.load(name), time.monotonic()
    drafts = generator.drafts([drafting("", e, None, "") for e in offered])
    seconds = (time.monotonic() - began) / len(offered)
    reviews = [
        verifier.review(draft, e, entailment) for draft, e in zip(drafts, offered, strict=True)
    ]
    verified = sum(bool(review.verified) for review in reviews)
    print(f"{name}: {verified} of {len(offered)} verified, {seconds:.2f} s a draft", flush=True)
