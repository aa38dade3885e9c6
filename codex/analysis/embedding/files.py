"""The model's files: downloaded once, checked against their digests, and then only read."""

import hashlib
import logging
import shutil
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

from codex.database.local.home import cache_folder
from codex.errors import CodexError
from codex.support.progress import Advance, Progress

REPOSITORY = "Xenova/all-MiniLM-L6-v2"
REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"
RETRY_MINUTES = 10

FILES = {
    "config.json": (650, "7135149f7cffa1a573466c6e4d8423ed73b62fd2332c575bf738a0d033f70df7"),
    "special_tokens_map.json": (
        125,
        "b6d346be366a7d1d48332dbc9fdf3bf8960b5d879522b7799ddba59e76237ee3",
    ),
    "tokenizer_config.json": (
        366,
        "9261e7d79b44c8195c1cada2b453e55b00aeb81e907a6664974b4d7776172ab3",
    ),
    "tokenizer.json": (711_661, "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0"),
    "onnx/model.onnx": (
        90_387_606,
        "759c3cd2b7fe7e93933ad23c4c9181b7396442a2ed746ec7c1d46192c469c46e",
    ),
}


class ModelUnavailableError(CodexError):
    """Search and resolution go on without the model, and say why."""

    code = "model_unavailable"


def model_folder(model: str) -> Path:
    return cache_folder() / "models" / model


def fetch(folder: Path, progress: Progress) -> None:
    """Download what is missing. After a failure, a while passes before the next attempt."""
    if not _missing(folder):
        return
    from filelock import FileLock

    failure = folder / "failed.txt"
    with suppress(OSError):
        if 0 <= time.time() - failure.stat().st_mtime < RETRY_MINUTES * 60:
            raise _not_downloaded(failure.read_text("utf-8"), failure)
    total = sum(FILES[name][0] for name in _missing(folder))
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with (
            progress.task(f"Downloading {REPOSITORY} ({total / 1e6:.0f} MB)", total) as advance,
            FileLock(folder / "download.lock"),
        ):
            for name in _missing(folder):
                _download(name, folder, advance)
            shutil.rmtree(folder / "partial", ignore_errors=True)
            failure.unlink(missing_ok=True)
    except Exception as error:  # The hub's client raises its HTTP library's errors too.
        with suppress(OSError):
            failure.write_text(first_line(error), "utf-8")
        raise _not_downloaded(first_line(error), failure) from error


def discard_damaged(folder: Path) -> bool:
    with suppress(OSError):
        damaged = [name for name in FILES if not _is_intact(folder / name, name)]
        for name in damaged:
            (folder / name).unlink()
        return bool(damaged)
    return False


def first_line(error: Exception) -> str:
    return str(error).strip().partition("\n")[0][:200].rstrip(".") or type(error).__name__


def _missing(folder: Path) -> list[str]:
    def is_whole(name: str) -> bool:
        try:
            return (folder / name).stat().st_size == FILES[name][0]
        except OSError:
            return False

    return [name for name in FILES if not is_whole(name)]


def _download(name: str, folder: Path, advance: Advance) -> None:
    from huggingface_hub import get_hf_file_metadata, hf_hub_download, hf_hub_url
    from tqdm import tqdm

    class Relay(tqdm):
        def __init__(self, *arguments: Any, **options: Any) -> None:
            super().__init__(disable=True)

        def update(self, n: float | None = 1) -> None:
            advance(int(n or 0))

    logging.getLogger("huggingface_hub").setLevel(logging.ERROR)
    # Fails at once and with the cause when there is no network, where a download keeps retrying.
    get_hf_file_metadata(hf_hub_url(REPOSITORY, name, revision=REVISION), token=False)
    aside = Path(
        hf_hub_download(
            REPOSITORY,
            name,
            revision=REVISION,
            local_dir=folder / "partial",
            token=False,
            tqdm_class=Relay,
        )
    )
    if not _is_intact(aside, name):
        aside.unlink()
        raise ValueError(f"{name} does not have the expected SHA-256")
    (folder / name).parent.mkdir(exist_ok=True)
    aside.replace(folder / name)


def _is_intact(path: Path, name: str) -> bool:
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest() == FILES[name][1]


def _not_downloaded(cause: str, failure: Path) -> ModelUnavailableError:
    later = f". codex tries again after {RETRY_MINUTES} minutes, or once {failure} is deleted"
    return ModelUnavailableError(
        f"{REPOSITORY} could not be downloaded: {cause}{later if failure.exists() else ''}"
    )
