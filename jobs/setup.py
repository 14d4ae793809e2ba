"""Stages Java, the Delta jars and the models. Nothing else downloads anything."""

import asyncio
import hashlib
import logging
import os
import shutil
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path

from law.errors import BadInput
from models import store

log = logging.getLogger("nightclerk")

# Pyserini needs 21, and Spark 4.1 fails on 25.
_JAVA = "openjdk=21"
_DELTA_VERSION = "4.4.1"
_DELTA_JARS = {
    "delta-spark_4.1_2.13": "ef0e152d6f43a22a4fed7b65a1b7508cee1e20a70f7d301fb53c6a9225e1b979",
    "delta-storage": "f585818d646cb3625b305270ec24f3e6f0b6ea63ed9bac1ae8f340f8faaeae8f",
}


def tools() -> Path:
    return Path(os.environ.get("NIGHTCLERK_TOOLS") or user_cache_path("nightclerk")).absolute()


def stage(models: store.ModelSettings) -> None:
    tools().mkdir(parents=True, exist_ok=True)
    with FileLock(tools() / "setup.lock"):
        if not _java_ready().exists():
            log.info("Installing Java 21 in %s", tools())
            asyncio.run(_install_java())
        for name, checksum in _DELTA_JARS.items():
            if not _jar(name).exists():
                log.info("Downloading %s", _jar(name).name)
                _download_jar(name, checksum)
        for model in models.model_dump().values():
            log.info("Staging %s", model)
            store.download(model)


def missing(models: store.ModelSettings) -> list[str]:
    """What `stage` has yet to fetch."""
    lacking = [] if _java_ready().exists() else ["Java 21"]
    lacking += [_jar(name).name for name in _DELTA_JARS if not _jar(name).exists()]
    return lacking + [model for model in models.model_dump().values() if not store.is_staged(model)]


def use_java() -> None:
    """Points Spark and Pyserini at the staged Java, whatever else the machine has."""
    if not _java_ready().exists():
        raise BadInput(f"Java 21 is not staged in {tools()}; run `nightclerk setup`")
    os.environ["JAVA_HOME"] = str(tools() / "java" / "lib" / "jvm")


def delta_jars() -> list[Path]:
    jars = [_jar(name) for name in _DELTA_JARS]
    if not all(jar.exists() for jar in jars):
        raise BadInput(f"the Delta jars are not staged in {tools()}; run `nightclerk setup`")
    return jars


def _java_ready() -> Path:
    return tools() / "java" / "ready"


def _jar(name: str) -> Path:
    return tools() / f"{name}-{_DELTA_VERSION}.jar"


async def _install_java() -> None:
    from rattler import VirtualPackage, install, solve

    records = await solve(["conda-forge"], [_JAVA], virtual_packages=VirtualPackage.detect())
    await install(records, target_prefix=tools() / "java")
    _java_ready().touch()


def _download_jar(name: str, checksum: str) -> None:
    # Through Python, not Spark's resolver: the staged Java would not trust a firm's own proxy.
    from jgo.maven import MavenContext

    cache = tools() / "maven"
    project = MavenContext(repo_cache=cache).project("io.delta", name)
    downloaded = project.at_version(_DELTA_VERSION).artifact().resolve()
    intact = hashlib.sha256(downloaded.read_bytes()).hexdigest() == checksum
    if intact:
        Path(shutil.copy(downloaded, cache / "jar")).replace(_jar(name))
    shutil.rmtree(cache, ignore_errors=True)
    if not intact:
        raise OSError(f"{downloaded.name} arrived damaged; run `nightclerk setup` again")
