"""The `maintain` job: OPTIMIZE and VACUUM on each table, and the removal of old indexes."""

from indexes import generations
from lake import tables
from lake.scope import Scope

# Longer than any job that could still be reading, or writing, a file.
KEEP_HOURS = 7 * 24


def maintain(scope: Scope, keep_hours: int = KEEP_HOURS) -> None:
    with scope.lock("index"), scope.lock("corpus"):
        for table in tables.ALL:
            table.tidy(scope, keep_hours)
        if live := generations.live(scope):
            generations.prune(scope, keep_from=live.generation - 1)
