"""The embedding model, through fastembed and ONNX Runtime, which the `search` extra installs."""

import os
import threading
from collections.abc import Iterator, Sequence
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from codex.analysis.embedding import files
from codex.analysis.embedding.files import ModelUnavailableError
from codex.support.progress import Progress

if TYPE_CHECKING:
    from fastembed import TextEmbedding

__all__ = ["DIMENSIONS", "MODEL", "ModelUnavailableError", "encode", "require_extra"]

MODEL = "all-MiniLM-L6-v2"
DIMENSIONS = 384

_REGISTERED_AS = f"codex/{MODEL}"
_BATCH = 32
_loading = threading.Lock()
_loaded: dict[Path, "TextEmbedding"] = {}


def require_extra() -> None:
    if find_spec("fastembed") is None:
        raise ModelUnavailableError("it needs the extra: `pip install 'codex-graph[search]'`")


def encode(texts: Sequence[str], progress: Progress) -> Iterator[bytes]:
    """A unit vector for each text, as 32-bit floats."""
    folder = files.model_folder(MODEL)
    with _loading:
        if folder not in _loaded:
            os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
            os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
            files.fetch(folder, progress)
            _loaded[folder] = _load(folder)
    for vector in _loaded[folder].embed(texts, batch_size=_BATCH):
        yield vector.astype("float32").tobytes()


def _load(folder: Path) -> "TextEmbedding":
    try:
        import onnxruntime
        from fastembed import TextEmbedding
        from fastembed.common.model_description import ModelSource, PoolingType

        onnxruntime.disable_telemetry_events()  # type: ignore[attr-defined]
        if all(each["model"] != _REGISTERED_AS for each in TextEmbedding.list_supported_models()):
            source = ModelSource(hf=files.REPOSITORY)
            TextEmbedding.add_custom_model(
                _REGISTERED_AS, PoolingType.MEAN, True, source, DIMENSIONS
            )
        return TextEmbedding(
            _REGISTERED_AS,
            cache_dir=str(folder),
            specific_model_path=str(folder),
            local_files_only=True,
            providers=["CPUExecutionProvider"],
        )
    except Exception as error:  # ONNX Runtime and tokenizers raise bare exceptions.
        if files.discard_damaged(folder):
            cause = f"the model in {folder} was damaged, and the next run downloads it again"
        else:
            cause = f"the model cannot be loaded: {files.first_line(error)}"
        raise ModelUnavailableError(cause) from error
