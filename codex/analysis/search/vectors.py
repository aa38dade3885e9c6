"""Gives the graph's entities their vectors, when a search or a resolution first needs them."""

from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing

from codex.analysis.embedding.embedder import Embedder
from codex.analysis.embedding.model import MODEL, ModelUnavailableError
from codex.analysis.search.settings import embeddings_switched_off
from codex.database import derived
from codex.database.reader import Reader
from codex.session import Session
from codex.support.progress import Progress

EVERYTHING = derived.Quota()
PER_SEARCH = derived.Quota(most_files=128, most_others=1_000)
ALL_BUT_FILES = derived.Quota(most_files=0)

_BATCH = 256
_TEXT_LENGTH = 600


def embedder_for(session: Session) -> closing[Embedder]:
    if reason := embeddings_switched_off(session.settings):
        raise ModelUnavailableError(reason)
    return closing(Embedder(session.settings.state_folder, session.progress))


def embed_graph(
    reader: Reader, embedder: Embedder, progress: Progress, quota: derived.Quota = EVERYTHING
) -> int:
    """How many entities are left without a vector. Each batch is kept, even if a later fails."""
    project, state = reader.project, reader.state
    # No vector is of that model, so this gives every entity that may have one.
    embedder.prune(lambda: map(passage, derived.unembedded(project, "none", EVERYTHING)[0]))
    if not state.token or derived.is_embedded(project, MODEL, state.token):
        return 0
    pending, total = derived.unembedded(project, MODEL, quota)
    pending.sort(key=lambda each: len(passage(each)))  # Texts of like length are padded least.
    with (
        progress.task(f"Embedding {len(pending):,} texts", len(pending)) as advance,
        ThreadPoolExecutor(max_workers=1) as writer,
    ):
        writing: Future[None] | None = None
        for start in range(0, len(pending), _BATCH):
            batch = pending[start : start + _BATCH]
            vectors = list(zip(batch, embedder.embed(list(map(passage, batch))), strict=True))
            if writing:
                writing.result()
            writing = writer.submit(derived.write_vectors, project, MODEL, vectors)
            advance(len(batch))
        if writing:
            writing.result()
    if total == len(pending) and not state.writing:
        derived.mark_embedded(project, MODEL, state.token)
    return total - len(pending)


def passage(wording: derived.Wording) -> str:
    return f"{wording.name}. {wording.text}"[:_TEXT_LENGTH] if wording.text else wording.name
