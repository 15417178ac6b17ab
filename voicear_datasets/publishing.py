"""`voicear push`: publish built corpora or a checkpoint on the Hugging Face Hub."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from huggingface_hub import CommitOperationAdd, CommitOperationDelete, HfApi, get_token
from huggingface_hub.errors import HFValidationError, HTTPError, OfflineModeIsEnabled

from voicear_datasets.corpora.repository import CARD_FILE, Repository, read_manifest
from voicear_datasets.corpora.settings import CORPORA
from voicear_text.errors import VoicearError

# A trainer's state for resuming is pickled. Checkpoints themselves never are.
_PICKLES = (".bin", ".ckpt", ".pickle", ".pkl", ".pt", ".pth")


def push(folder: str | os.PathLike[str], repo_id: str | None = None, private: bool = True) -> list[str]:
    """Publish a checkpoint, one built corpus, or a build's output folder, and return the repositories' addresses.

    `repo_id` defaults to the folder's name in your own account. For an output folder it is the owner of its corpora.
    Each repository changes in one commit and the folder is only read, so a push that fails can simply be run again.
    """
    folder = Path(folder).resolve()
    if not folder.is_dir():
        raise VoicearError(f"{folder} is not a folder")
    name = repo_id or folder.name
    corpora = [path for corpus in CORPORA if read_manifest((path := folder / f"stackexchange-{corpus}") / CARD_FILE)]
    if read_manifest(folder / CARD_FILE):
        jobs = [(_push_corpus, folder, name)]
    elif corpora:
        if repo_id and "/" in repo_id:
            raise VoicearError(f"{folder} holds a repository for each corpus; give only their owner, not {repo_id}")
        jobs = [(_push_corpus, path, f"{repo_id}/{path.name}" if repo_id else path.name) for path in corpora]
    elif _is_checkpoint(folder):
        jobs = [(_push_checkpoint, folder, name)]
    else:
        raise VoicearError(f"{folder} is neither a built corpus nor a checkpoint (no config.json gives a model_type)")
    if get_token() is None:
        raise VoicearError("not logged in to the Hub; run `hf auth login`, or set HF_TOKEN")
    with _hub_errors():
        return [send(HfApi(), path, target, private) for send, path, target in jobs]


def _is_checkpoint(folder: Path) -> bool:
    """A checkpoint is sent whole, and many a project folder has a config.json, so its name alone is not enough."""
    try:
        return (folder / "modules.json").is_file() or "model_type" in json.loads((folder / "config.json").read_bytes())
    except (OSError, TypeError, ValueError):
        return False


def _push_corpus(api: HfApi, folder: Path, repo_id: str, private: bool) -> str:
    repository = Repository(folder)
    files = repository.files()
    repo_id, url = _open(api, repo_id, "dataset", private)
    there = api.list_repo_files(repo_id, repo_type="dataset")
    theirs = {name.split("/")[1] for name in there if name.startswith("data/")}
    if unknown := sorted(theirs - set(repository.sites)):
        raise VoicearError(
            f"{repo_id} has data that {folder} lacks and its card would hide ({', '.join(unknown)}); "
            "download that repository and build into it, or push under another name"
        )
    stale = [name for name in there if name.startswith("data/") and name not in files]
    _commit(api, repo_id, "dataset", private, folder, files, stale)
    return url


def _push_checkpoint(api: HfApi, folder: Path, repo_id: str, private: bool) -> str:
    paths = [path.relative_to(folder) for path in sorted(folder.rglob("*")) if path.is_file()]
    files = [
        path.as_posix()
        for path in paths
        if path.suffix not in _PICKLES and not any(part.startswith(".") for part in path.parts)
    ]
    repo_id, url = _open(api, repo_id, "model", private)
    # Weights of an earlier push under another file name could be loaded in place of the new ones.
    stale = [name for name in api.list_repo_files(repo_id) if name.endswith(".safetensors") and name not in files]
    _commit(api, repo_id, "model", private, folder, files, stale)
    return url


def _open(api: HfApi, repo_id: str, kind: str, private: bool) -> tuple[str, str]:
    """Create the repository if need be. One that exists keeps its visibility, so check that before sending a byte."""
    url = api.create_repo(repo_id, repo_type=kind, private=True, exist_ok=True)
    if private and not api.repo_info(url.repo_id, repo_type=kind).private:
        raise VoicearError(f"{url.repo_id} is public; push with --public if you mean to publish there")
    return url.repo_id, str(url)


def _commit(
    api: HfApi, repo_id: str, kind: str, private: bool, folder: Path, files: list[str], stale: list[str]
) -> None:
    additions = [CommitOperationAdd(name, folder / name) for name in files]
    deletions = [CommitOperationDelete(name) for name in stale]
    api.create_commit(repo_id, [*deletions, *additions], commit_message="Upload with voicear", repo_type=kind)
    if not private:
        api.update_repo_settings(repo_id, private=False, repo_type=kind)


@contextmanager
def _hub_errors() -> Iterator[None]:
    try:
        yield
    except HFValidationError as error:
        raise VoicearError(str(error)) from error
    except (HTTPError, OfflineModeIsEnabled, RuntimeError) as error:
        cause = " ".join(str(error).split())
        raise VoicearError(f"the push failed; nothing is lost, and it can be run again: {cause}") from error
