"""Send a folder to the Hugging Face Hub, in one commit."""

import json
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from huggingface_hub import CommitOperationAdd, CommitOperationDelete, HfApi, get_token
from huggingface_hub.errors import HTTPError, OfflineModeIsEnabled

from voicear_io.litter import contents
from voicear_text.errors import VoicearError

# A trainer's state for resuming is pickled. Checkpoints themselves never are.
_PICKLES = (".bin", ".ckpt", ".pickle", ".pkl", ".pt", ".pth")
# The line of a model card's example that names the model. Its id is known only when it is pushed.
_OWN_NAME = re.compile(rb'^checkpoint = "[^"\n]*"', re.MULTILINE)


def is_checkpoint(folder: Path) -> bool:
    """A checkpoint is sent whole, and many a project folder has a config.json, so its name alone is not enough."""
    try:
        return (folder / "modules.json").is_file() or "model_type" in json.loads((folder / "config.json").read_bytes())
    except (OSError, TypeError, ValueError):
        return False


def push_checkpoint(folder: Path, repo_id: str, private: bool, token: str | None = None, **commit: Any) -> str:
    paths = [path.relative_to(folder) for path in contents(folder, recursive=True) if path.is_file()]
    files = [
        path.as_posix()
        for path in paths
        if path.suffix not in _PICKLES and not any(part.startswith(".") for part in path.parts)
    ]

    def replaced(there: list[str]) -> list[str]:
        """An earlier push's critic, or its weights under another file name, would be loaded with the new model."""
        return [name for name in there if name.endswith(".safetensors") or name.startswith("critic/")]

    return upload(folder, files, repo_id, "model", private, replaced, token, **commit)


def upload(
    folder: Path,
    files: list[str],
    repo_id: str,
    kind: str,
    private: bool,
    replaced: Callable[[list[str]], list[str]],
    token: str | None = None,
    commit_message: str = "Upload with voicear",
) -> str:
    """Send `files` and return the repository's address. `replaced` picks, of the files there, those that must go."""
    if not (token or get_token()):
        raise VoicearError("not logged in to the Hub; run `hf auth login`, or set HF_TOKEN")
    api = HfApi(token=token)
    with _hub_errors():
        url = api.create_repo(repo_id, repo_type=kind, private=True, exist_ok=True)
        # A repository that exists keeps its visibility, so check that before sending a byte.
        if private and not api.repo_info(url.repo_id, repo_type=kind).private:
            raise VoicearError(f"{url.repo_id} is public; push with --public if you mean to publish there")
        stale = [name for name in replaced(api.list_repo_files(url.repo_id, repo_type=kind)) if name not in files]
        added = [CommitOperationAdd(name, _content(folder, name, url.repo_id)) for name in files]
        deleted = map(CommitOperationDelete, stale)
        api.create_commit(url.repo_id, [*deleted, *added], commit_message=commit_message, repo_type=kind)
        if not private:
            api.update_repo_settings(url.repo_id, private=False, repo_type=kind)
    return str(url)


def _content(folder: Path, name: str, repo_id: str) -> Path | bytes:
    if name != "README.md":
        return folder / name
    return _OWN_NAME.sub(f'checkpoint = "{repo_id}"'.encode(), (folder / name).read_bytes())


@contextmanager
def _hub_errors() -> Iterator[None]:
    try:
        yield
    except (HTTPError, OfflineModeIsEnabled, RuntimeError) as error:
        cause = " ".join(str(error).split())
        raise VoicearError(f"the push failed; nothing is lost, and it can be run again: {cause}") from error
    except ValueError as error:  # A name or a card that the Hub refuses.
        raise VoicearError(" ".join(str(error).split())) from error
