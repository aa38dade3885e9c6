"""Links between code and documents, read from the files themselves with no indexer."""

from codex.sources.code.loader import InferenceLoader
from codex.sources.code.symbols.loader import SymbolLoader

LOADERS = [InferenceLoader, SymbolLoader]
