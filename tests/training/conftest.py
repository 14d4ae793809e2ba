import pytest

from benchmarks import random_glm
from nightclerk.demo import SAMPLE


@pytest.fixture(scope="session")
def tiny_glm(tmp_path_factory):
    """GLM-4's architecture at toy size, with random weights, in a folder."""
    folder = tmp_path_factory.mktemp("glm")
    texts = [path.read_text() for path in sorted(SAMPLE.glob("law/*"))]
    for part in random_glm.make(random_glm.TINY, texts):
        getattr(part, "tokenizer", part).save_pretrained(folder)
    return str(folder)
