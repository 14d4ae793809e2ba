"""Where the library's tables are kept, and where Spark runs."""

from pydantic import ConfigDict, Field

from law.records import Record


class StorageSettings(Record):
    model_config = ConfigDict(frozen=True)

    uri: str = Field(default="", pattern=r"^$|^s3://[^/]+")
    """Such as `s3://bucket/prefix`; empty means the workspace. Keys come from the `AWS_` variables."""
    endpoint: str = ""
    """The address of an S3-compatible server."""
    region: str = "us-east-1"
    """The bucket's region."""

    def for_delta_rs(self) -> dict[str, str] | None:
        options = {"aws_region": self.region}
        if self.endpoint:
            plain = str(self.endpoint.startswith("http:")).lower()
            options |= {"aws_endpoint_url": self.endpoint, "aws_allow_http": plain}
        return options if self.uri else None

    def for_spark(self) -> dict[str, str]:
        options = {
            "s3.impl": "org.apache.hadoop.fs.s3a.S3AFileSystem",
            "s3a.endpoint.region": self.region,
        }
        if self.endpoint:
            options |= {"s3a.endpoint": self.endpoint, "s3a.path.style.access": "true"}
        return {f"spark.hadoop.fs.{name}": value for name, value in options.items() if self.uri}


class SparkSettings(Record):
    master: str = "local[*]"
    """Where Spark runs for the library, such as `spark://host:7077`."""
    memory: str = "3g"
    """The heap of the driver, and of each executor."""
    options: dict[str, str] = {}
    """Further Spark properties, for the library."""

    @property
    def is_local(self) -> bool:
        return self.master.startswith("local")
