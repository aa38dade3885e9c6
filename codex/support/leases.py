"""A hold on something that ends by itself, so that a killed holder keeps nobody waiting."""

from datetime import UTC, datetime, timedelta
from typing import Annotated

import msgspec


def now() -> datetime:
    return datetime.now(UTC)


class Lease(msgspec.Struct, kw_only=True):
    seconds: float
    """How long it lasts after its holder's last sign of life."""
    started_at: Annotated[datetime, msgspec.Meta(tz=True)]
    expires_at: Annotated[datetime, msgspec.Meta(tz=True)]

    @property
    def expired(self) -> bool:
        return self.expires_at <= now()

    def renew(self, seen_at: datetime | None = None, extra_seconds: float = 0) -> None:
        self.expires_at = (seen_at or now()) + timedelta(seconds=self.seconds + extra_seconds)
