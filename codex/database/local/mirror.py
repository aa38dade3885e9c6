"""Where jars come from: a Maven repository, or a folder."""

import os
import re
import ssl
import time
from abc import ABC, abstractmethod
from collections.abc import Generator
from pathlib import Path

from codex.errors import DatabaseError

_SETTING = "CODEX_GRAPH_NEO4J_MIRROR"
_CHUNK = 2**16
_PAUSES = (0, 1, 2, None)  # Seconds to wait after each attempt.
_BUSY = (429, 500, 502, 503, 504)


class Mirror(ABC):
    def __init__(self, place: str) -> None:
        self._shown = re.sub(r"(?<=://)[^/]*@", "", place)  # Without a password.

    @abstractmethod
    def read(self, path: str) -> Generator[bytes, None, None]:
        """The content of the jar that a Maven repository keeps at `path`."""

    def close(self) -> None:  # noqa: B027
        """Let go of any connections."""

    def failure(self, path: str, cause: str) -> DatabaseError:
        return DatabaseError(
            f"cannot fetch {path.rpartition('/')[2]} from {self._shown}: {cause}. Try again, "
            f"set {_SETTING} to a Maven mirror or a folder of Neo4j's jars that works, "
            "or set NEO4J_URI to use a server of your own."
        )


class _Folder(Mirror):
    def __init__(self, folder: str) -> None:
        super().__init__(folder)
        self._folder = Path(folder).expanduser()

    def read(self, path: str) -> Generator[bytes, None, None]:
        nested = self._folder / path
        try:
            with (nested if nested.exists() else self._folder / nested.name).open("rb") as stream:
                yield from iter(lambda: stream.read(_CHUNK), b"")
        except OSError as error:
            raise self.failure(path, error.strerror or str(error)) from None


class _MavenRepository(Mirror):
    def __init__(self, url: str) -> None:
        import httpx2

        super().__init__(url)
        self._url = url.rstrip("/")
        bundle = os.environ.get("REQUESTS_CA_BUNDLE") or os.environ.get("CURL_CA_BUNDLE")
        try:
            trusted = {"capath" if os.path.isdir(bundle) else "cafile": bundle} if bundle else {}
            self._client = httpx2.Client(
                verify=ssl.create_default_context(**trusted) if trusted else True,  # type: ignore[arg-type]
                timeout=httpx2.Timeout(60, connect=10),
                follow_redirects=True,
            )
        except (OSError, ValueError, ImportError) as error:
            raise self.failure("Neo4j", f"the proxy or certificates are wrong ({error})") from None

    def read(self, path: str) -> Generator[bytes, None, None]:
        import httpx2

        for pause in _PAUSES:
            response = None
            try:
                with self._client.stream("GET", f"{self._url}/{path}") as response:
                    if response.is_success:
                        yield from response.iter_bytes(_CHUNK)
                        return
                cause = f"it answered with HTTP {response.status_code}"
            except (httpx2.HTTPError, httpx2.InvalidURL) as error:
                cause = "the transfer broke off" if response else "it cannot be reached"
                if "SSL" in str(error):
                    cause = "TLS failed (REQUESTS_CA_BUNDLE names the certificates to trust)"
            if pause is None or (response and response.status_code not in _BUSY):
                raise self.failure(path, cause)
            time.sleep(pause)

    def close(self) -> None:
        self._client.close()


def chosen_mirror() -> Mirror:
    if not (place := os.environ.get(_SETTING, "").strip()):
        from jgo.constants import MAVEN_CENTRAL_URL

        return _MavenRepository(MAVEN_CENTRAL_URL)
    if place.lower().startswith(("http://", "https://")):
        return _MavenRepository(place)
    if place.lower().startswith("file://"):
        from urllib.request import url2pathname

        return _Folder(url2pathname(place[len("file://") :]))
    return _Folder(place)
