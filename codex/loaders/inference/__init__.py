"""Links between code and documents, read from the files themselves with no indexer."""

from codex.loaders.inference.loader import InferenceLoader

LOADERS = [InferenceLoader]
