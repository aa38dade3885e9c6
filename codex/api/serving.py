"""A server on a thread of its own, so that the caller's event loop is left alone."""

import threading
from typing import TYPE_CHECKING, Self

if TYPE_CHECKING:
    from codex.support.serving import LoopbackServer


class Server:
    """Serves on loopback until `stop`, the end of a `with` block, or the workspace's `close`."""

    def __init__(self, listening: "LoopbackServer") -> None:
        self.url = listening.url
        self.token = listening.token
        self._listening = listening
        self._thread = threading.Thread(target=listening.run, name="codex server", daemon=True)
        self._thread.start()

    def stop(self) -> None:
        """Stop, and wait until the port is free."""
        self._listening.stop()
        self._thread.join()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    def __repr__(self) -> str:
        # A notebook's outputs get shared, and the token is a secret.
        return f"<Server at {self.url.partition('#')[0]}; see .url and .token>"
