"""The `deliver` job: memos, refusals and notices to the outbox, and word of them by mail."""
