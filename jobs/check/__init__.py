"""The `check` job: cite-checks a person's draft against the library. It stores nothing."""
