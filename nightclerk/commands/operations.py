"""Commands that set a workspace up and keep it running."""

from argparse import Namespace

from nightclerk.api import Nightclerk
from nightclerk.commands import ONE_MATTER, command
from nightclerk.output import Output


@command("setup")
def setup(clerk: Nightclerk, args: Namespace, out: Output) -> None:
    """Stage Java, the Delta jars and the models."""
    clerk.setup()
    out.show({"ready": True}, "Ready.")


@command("demo")
def demo(clerk: Nightclerk, args: Namespace, out: Output) -> None:
    """Run the whole flow under Airflow on a fictional sample, in a workspace of its own."""
    from nightclerk import demo

    demo.run(clerk.workspace.settings, out)


@command("maintain", ONE_MATTER)
def maintain(clerk: Nightclerk, args: Namespace, out: Output) -> None:
    """OPTIMIZE and VACUUM the tables, and remove old index generations."""
    clerk.maintain(args.matter)
    out.show({"maintained": True}, "Done.")
