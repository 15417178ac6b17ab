"""The errors that every voicear package raises for a user's mistake."""

from collections.abc import Iterator
from contextlib import contextmanager


class VoicearError(ValueError):
    """A problem that the user can fix. Its message is one line that names the cause."""


class MissingExtraError(ImportError):
    """An optional part of voicear is not installed."""


def install_command(extra: str = "") -> str:
    """voicear is in no package index, where its name could be a stranger's."""
    target = f'".[{extra}]"' if extra else "."
    return f"pip install {target}  # in a clone of voicear"


@contextmanager
def needs_extra(extra: str) -> Iterator[None]:
    """Wrap the imports of an optional library, so that its absence names the install command."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise MissingExtraError(f"{error.name} is missing; run: {install_command(extra)}") from error
