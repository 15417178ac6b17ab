"""Write a file or folder beside its target, then rename it into place."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def replacing(target: str | os.PathLike[str]) -> Iterator[Path]:
    """Yield an unused path. What the block writes there, file or folder, replaces `target` if the block succeeds.

    A folder at `target` is replaced whole, so the caller checks first that it is one of voicear's own.
    """
    target = Path(target).resolve()
    target.parent.mkdir(parents=True, exist_ok=True)
    scratch = Path(tempfile.mkdtemp(prefix=f".{target.name}.", dir=target.parent))
    draft, earlier = scratch / target.name, scratch / f"{target.name}.earlier"
    try:
        yield draft
        # safetensors makes its files private whatever the umask, so a service's own user could not load them.
        for weights in draft.rglob("*.safetensors"):
            weights.chmod(draft.stat().st_mode & 0o666)
        if target.exists():
            shutil.copymode(target, draft)
        if draft.is_dir() and target.is_dir():
            target.rename(earlier)
        draft.replace(target)
    finally:
        if earlier.exists() and not target.exists():
            earlier.rename(target)
        shutil.rmtree(scratch)
