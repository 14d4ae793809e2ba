"""Stages Java, the Delta jars and the models. Nothing else downloads anything."""

import hashlib
import logging
import os
import shutil
from pathlib import Path

from platformdirs import user_cache_path

from jobs.settings import Settings
from law.errors import BadInput
from models import store

log = logging.getLogger("nightclerk")

# Pyserini needs 21, and Spark 4.1 fails on 25.
_JAVA = "openjdk=21"
# Maven coordinates, with each jar's SHA-256.
_DELTA_JARS = {
    "io.delta:delta-spark_4.1_2.13:4.4.1": "ef0e152d6f43a22a4fed7b65a1b7508cee1e20a70f7d301fb53c6a9225e1b979",
    "io.delta:delta-storage:4.4.1": "f585818d646cb3625b305270ec24f3e6f0b6ea63ed9bac1ae8f340f8faaeae8f",
}
_S3_JARS = {
    "org.apache.hadoop:hadoop-aws:3.4.2": "d2d24e6b715b5656b9d238bf13b6682a07e2004dd36aad74a73aeb854319f4d9",
    "software.amazon.awssdk:bundle:2.29.52": (
        "62638f33045690c6bc5e496b54b0b2e89a9ad38cbedacdf6e017fea6bc85f55c"
    ),
    "software.amazon.s3.analyticsaccelerator:analyticsaccelerator-s3:1.2.1": (
        "11029552e37408e41e689b20150f4b372e0b4f232de321ccafd0fcf443cdfb5a"
    ),
}


def tools() -> Path:
    return Path(os.environ.get("NIGHTCLERK_TOOLS") or user_cache_path("nightclerk")).absolute()


def stage(settings: Settings) -> None:
    import asyncio

    from filelock import FileLock

    tools().mkdir(parents=True, exist_ok=True)
    with FileLock(tools() / "setup.lock"):
        if not _java_ready().exists():
            log.info("Installing Java 21 in %s", tools())
            asyncio.run(_install_java())
        for name, checksum in _needed(settings).items():
            if not _jar(name).exists():
                log.info("Downloading %s", _jar(name).name)
                _download_jar(name, checksum)
        for model in settings.models.model_dump().values():
            log.info("Staging %s", model)
            store.download(model)


def missing(settings: Settings) -> list[str]:
    """What `stage` has yet to fetch."""
    lacking = [] if _java_ready().exists() else ["Java 21"]
    lacking += [_jar(name).name for name in _needed(settings) if not _jar(name).exists()]
    return lacking + [
        model for model in settings.models.model_dump().values() if not store.is_staged(model)
    ]


def use_java() -> None:
    """Points Spark and Pyserini at the staged Java, whatever else the machine has."""
    if not _java_ready().exists():
        raise BadInput(f"Java 21 is not staged in {tools()}; run `nightclerk setup`")
    os.environ["JAVA_HOME"] = str(tools() / "java" / "lib" / "jvm")


def jars(settings: Settings) -> list[Path]:
    paths = list(map(_jar, _needed(settings)))
    if not all(path.exists() for path in paths):
        raise BadInput(f"Spark's jars are not staged in {tools()}; run `nightclerk setup`")
    return paths


def _needed(settings: Settings) -> dict[str, str]:
    return _DELTA_JARS | (_S3_JARS if settings.storage.uri else {})


def _java_ready() -> Path:
    return tools() / "java" / "ready"


def _jar(name: str) -> Path:
    return tools() / "{1}-{2}.jar".format(*name.split(":"))


async def _install_java() -> None:
    from rattler import VirtualPackage, install, solve

    records = await solve(["conda-forge"], [_JAVA], virtual_packages=VirtualPackage.detect())
    await install(records, target_prefix=tools() / "java")
    _java_ready().touch()


def _download_jar(name: str, checksum: str) -> None:
    # Through Python, not Spark's resolver: the staged Java would not trust a firm's own proxy.
    from jgo.maven import MavenContext

    cache = tools() / "maven"
    group, artifact, version = name.split(":")
    project = MavenContext(repo_cache=cache).project(group, artifact)
    downloaded = project.at_version(version).artifact().resolve()
    with downloaded.open("rb") as file:
        intact = hashlib.file_digest(file, "sha256").hexdigest() == checksum
    if intact:
        Path(shutil.copy(downloaded, cache / "jar")).replace(_jar(name))
    shutil.rmtree(cache, ignore_errors=True)
    if not intact:
        raise OSError(f"{downloaded.name} arrived damaged; run `nightclerk setup` again")
