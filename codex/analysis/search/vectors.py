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

_BATCH = 256
_TEXT_LENGTH = 600


def embedder_for(session: Session) -> closing[Embedder]:
    if reason := embeddings_switched_off(session.settings):
        raise ModelUnavailableError(reason)
    return closing(Embedder(session.settings.state_folder, session.progress))


def embed_graph(reader: Reader, embedder: Embedder, progress: Progress) -> None:
    """Each batch is kept, so an interrupted run loses little."""
    project, state = reader.project, reader.state
    # No vector is of that model, so this gives every entity that may have one.
    embedder.prune(lambda: map(passage, derived.unembedded(project, "none")))
    if not state.token or derived.is_embedded(project, MODEL, state.token):
        return
    # Texts of like length are padded least.
    pending = sorted(derived.unembedded(project, MODEL), key=lambda each: len(passage(each)))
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
    if not state.writing:
        derived.mark_embedded(project, MODEL, state.token)


def passage(wording: derived.Wording) -> str:
    return f"{wording.name}. {wording.text}"[:_TEXT_LENGTH] if wording.text else wording.name
