"""The `train` job: from the public library to a LoRA adapter, which must then pass the gate."""
