"""The `fetch` job: brings public law into the drop folder, and resumes where it stopped."""
