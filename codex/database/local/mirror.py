"""Where jars come from: a Maven repository, or a folder."""

import os
import re
from abc import ABC, abstractmethod
from collections.abc import Generator
from pathlib import Path

from codex.errors import DatabaseError

_SETTING = "CODEX_GRAPH_NEO4J_MIRROR"
_CHUNK = 2**16
_TIMEOUT_SECONDS = (10, 60)  # To connect, and between two reads.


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
    def __init__(self, url: str, connections: int) -> None:
        import requests
        from requests.adapters import HTTPAdapter
        from urllib3 import Retry

        super().__init__(url)
        self._url = url.rstrip("/")
        self._session = requests.Session()
        retry = Retry(
            3, backoff_factor=0.5, status_forcelist=(429, 500, 502, 503, 504), raise_on_status=False
        )
        for scheme in ("http://", "https://"):
            self._session.mount(scheme, HTTPAdapter(pool_maxsize=connections, max_retries=retry))

    def read(self, path: str) -> Generator[bytes, None, None]:
        from requests import exceptions

        try:
            url = f"{self._url}/{path}"
            with self._session.get(url, stream=True, timeout=_TIMEOUT_SECONDS) as response:
                if not response.ok:
                    raise self.failure(path, f"it answered with HTTP {response.status_code}")
                yield from response.iter_content(_CHUNK)
        except exceptions.SSLError:
            cause = "TLS failed (REQUESTS_CA_BUNDLE names the certificates to trust)"
            raise self.failure(path, cause) from None
        except exceptions.ChunkedEncodingError:
            raise self.failure(path, "the transfer broke off") from None
        except (OSError, ValueError):  # Their messages are pages of nested reprs.
            raise self.failure(path, "it cannot be reached") from None

    def close(self) -> None:
        self._session.close()


def chosen_mirror(connections: int) -> Mirror:
    if not (place := os.environ.get(_SETTING, "").strip()):
        from jgo.constants import MAVEN_CENTRAL_URL

        return _MavenRepository(MAVEN_CENTRAL_URL, connections)
    if place.lower().startswith(("http://", "https://")):
        return _MavenRepository(place, connections)
    if place.lower().startswith("file://"):
        from urllib.request import url2pathname

        return _Folder(url2pathname(place[len("file://") :]))
    return _Folder(place)
