"""`voicear push`: publish built corpora or a checkpoint on the Hugging Face Hub."""

import os
from pathlib import Path

from voicear_datasets.corpora.repository import CARD_FILE, Repository, read_manifest
from voicear_datasets.corpora.settings import CORPORA
from voicear_io.hub import is_checkpoint, push_checkpoint, upload
from voicear_text.errors import VoicearError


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
    elif is_checkpoint(folder):
        jobs = [(push_checkpoint, folder, name)]
    else:
        raise VoicearError(f"{folder} is neither a built corpus nor a checkpoint (no config.json gives a model_type)")
    return [send(path, target, private) for send, path, target in jobs]


def _push_corpus(folder: Path, repo_id: str, private: bool) -> str:
    repository = Repository(folder)

    def replaced(there: list[str]) -> list[str]:
        data = [name for name in there if name.startswith("data/")]
        if unknown := sorted({name.split("/")[1] for name in data} - set(repository.sites)):
            raise VoicearError(
                f"{repo_id} has data that {folder} lacks and its card would hide ({', '.join(unknown)}); "
                "download that repository and build into it, or push under another name"
            )
        return data

    return upload(folder, repository.files(), repo_id, "dataset", private, replaced)
