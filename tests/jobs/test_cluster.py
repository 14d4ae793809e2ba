"""A standalone Spark master with two workers, an S3 server and Milvus over gRPC, all on loopback."""

import contextlib
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import httpx
import pyspark
import pytest

from jobs import setup
from lake import tables
from law.errors import BadInput
from nightclerk import Nightclerk
from nightclerk.demo import SAMPLE
from tests import servers

HERE = "127.0.0.1"
MILVUS = "import sys; from milvus_lite.adapter.grpc.server import start_server_in_thread as start; start(sys.argv[1], host=sys.argv[2], port=int(sys.argv[3]))[0].wait_for_termination()"
DIFFER_BY_RUN = {"learned_at", "read_at"}
PLAIN_SPARK = """
import sys
from pyspark.sql import SparkSession
spark = SparkSession.builder.config(map={
    "spark.driver.extraClassPath": sys.argv[1], "spark.ui.enabled": "false",
    "spark.sql.extensions": "io.delta.sql.DeltaSparkSessionExtension",
    "spark.sql.catalog.spark_catalog": "org.apache.spark.sql.delta.catalog.DeltaCatalog",
}).getOrCreate()
print([len(spark.read.format("delta").load(path).collect()) for path in sys.argv[2:]])
"""


@pytest.fixture
def cluster(tmp_path, monkeypatch):
    if not shutil.which("weed"):
        pytest.skip("SeaweedFS is not installed")
    setup.use_java()
    keys = {
        "AWS_ACCESS_KEY_ID": "test",
        "AWS_SECRET_ACCESS_KEY": "test-secret",
        "AWS_EC2_METADATA_DISABLED": "true",
    }
    for name, value in (keys | {"SPARK_LOCAL_IP": HERE, "PYSPARK_PYTHON": sys.executable}).items():
        monkeypatch.setenv(name, value)
    spark_class, port = Path(pyspark.__file__).parent / "bin" / "spark-class", {}
    for name in "master ui worker1 worker2 milvus s3 s3.grpc filer filer.grpc volume volume.grpc weed weed.grpc".split():
        port[name] = servers.free_port()
    (tmp_path / "weed").mkdir()
    weed = [
        "weed",
        "server",
        f"-dir={tmp_path}/weed",
        f"-ip={HERE}",
        f"-ip.bind={HERE}",
        "-s3",
        "-s3.port.iceberg=0",
        "-master.telemetry=false",
        "-volume.max=20",
        "-master.volumeSizeLimitMB=64",
    ]
    for part, name in (("s3", "s3"), ("filer", "filer"), ("volume", "volume"), ("master", "weed")):
        weed += [f"-{part}.port={port[name]}", f"-{part}.port.grpc={port[f'{name}.grpc']}"]
    master = f"spark://{HERE}:{port['master']}"
    daemon = {
        "env": os.environ
        | {"SPARK_DAEMON_JAVA_OPTS": "-XX:TieredStopAtLevel=1 -Dspark.master.rest.enabled=false"}
    }
    with contextlib.ExitStack() as stack:
        stack.enter_context(servers.running(weed, port["s3"], cwd=tmp_path))
        shell = [
            "weed",
            "shell",
            f"-master={HERE}:{port['weed']}.{port['weed.grpc']}",
            f"-filer={HERE}:{port['filer']}.{port['filer.grpc']}",
        ]
        subprocess.run(
            shell, input="s3.bucket.create -name law\n", text=True, check=True, timeout=60
        )
        stack.enter_context(
            servers.running(
                [sys.executable, "-c", MILVUS, tmp_path / "milvus", HERE, port["milvus"]],
                port["milvus"],
            )
        )
        command = [
            spark_class,
            "org.apache.spark.deploy.master.Master",
            "-h",
            HERE,
            "-p",
            port["master"],
            "--webui-port",
            port["ui"],
        ]
        stack.enter_context(servers.running(command, port["ui"], **daemon))
        for name in ("worker1", "worker2"):
            command = [
                spark_class,
                "org.apache.spark.deploy.worker.Worker",
                master,
                "-h",
                HERE,
                "-c",
                1,
                "-m",
                "2g",
                "-d",
                tmp_path / name,
                "--webui-port",
                port[name],
            ]
            stack.enter_context(servers.running(command, port[name], **daemon))
        yield (
            (
                f'[spark]\nmaster = "{master}"\nmemory = "1g"\noptions = {{"spark.sql.shuffle.partitions" = "4"}}\n'
                f'[storage]\nuri = "s3://law/library"\nendpoint = "http://{HERE}:{port["s3"]}"\n'
                f'[milvus]\nuri = "http://{HERE}:{port["milvus"]}"\n'
            ),
            f"http://{HERE}:{port['ui']}/json/",
        )


def contents(clerk, table):
    return sorted(
        row.model_dump_json(exclude=DIFFER_BY_RUN) for row in table.read(clerk.workspace.library)
    )


@pytest.mark.slow
def test_a_cluster_gives_the_same_tables_and_memos_as_local_mode(answered, cluster, tmp_path):
    (home := tmp_path / "home").mkdir()
    (home / "nightclerk.toml").write_text(
        (answered.workspace.home / "nightclerk.toml").read_text() + cluster[0]
    )
    clerk = Nightclerk(home)
    clerk.workspace.create(fictional=True)
    clerk.setup()
    for arguments in (
        ["ingest", SAMPLE / "law"],
        ["index"],
        ["ask", "--file", SAMPLE / "questions.csv"],
        ["answer"],
        ["maintain"],
        ["audit", "verify"],
    ):
        subprocess.run([sys.executable, "-m", "nightclerk", *arguments, "--home", home], check=True)

    for table in (table for table in tables.ALL if table.writer == "spark"):
        assert contents(clerk, table) == contents(answered, table), table.name
    results = [
        [(m.id, m.conclusion, [a.citation for a in m.authorities]) for m in c.memos()]
        for c in (clerk, answered)
    ]
    assert results[0] == results[1]
    assert len(list(clerk.sql("SELECT * FROM passages"))) == 15
    assert not (home / "library" / "tables").exists() and not list(home.rglob("milvus.db"))
    assert len(httpx.get(cluster[1], trust_env=False).json()["completedapps"]) == 2, (
        "ingest, then embedding"
    )
    assert all(list((tmp_path / name).glob("app-*")) for name in ("worker1", "worker2"))


def test_a_change_of_storage_is_refused_and_not_taken_for_an_empty_library(clerk):
    (clerk.workspace.home / "nightclerk.toml").write_text('[storage]\nuri = "s3://law"\n')
    with pytest.raises(BadInput, match="keeps its tables in its own folder"):
        Nightclerk(clerk.workspace.home)


@pytest.mark.slow
def test_plain_spark_opens_what_either_engine_wrote(answered):
    scope = answered.workspace.library
    held = [table for table in tables.ALL if table.open(scope)]
    jars = os.pathsep.join(map(str, setup.jars(answered.workspace.settings)))
    command = [sys.executable, "-c", PLAIN_SPARK, jars, *(table.uri(scope) for table in held)]
    output = subprocess.run(
        command,
        stdout=subprocess.PIPE,
        text=True,
        check=True,
        env=os.environ | {"SPARK_LOCAL_IP": HERE},
    ).stdout
    assert json.loads(output.splitlines()[-1]) == [len(table.read(scope)) for table in held]
