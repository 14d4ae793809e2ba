"""The `audit` jobs: verifying a workspace's chains, and exporting evidence that verifies alone."""
