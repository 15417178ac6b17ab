"""What the service accepts. Kept apart from the web libraries, so that `--help` stays quick."""

from dataclasses import dataclass, field

KEY_VARIABLE = "VOICEAR_API_KEY"


@dataclass(frozen=True)
class Limits:
    max_body_bytes: int = 2_000_000
    max_queue: int = 64
    """Posts that may be arriving, waiting or running at once."""
    body_seconds: float = 30
    """A client that stalls in mid-body gives up its place in the queue after this long."""
    hosts: tuple[str, ...] = ()
    """Names by which the service may be reached, besides `localhost` and IP addresses."""
    api_key: str | None = field(default=None, repr=False)
    """What every request must carry, if anything."""
