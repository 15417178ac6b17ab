"""Write a file or folder beside its target, then rename it into place.

The work happens in a scratch folder, which its run keeps locked. One that nobody holds is a killed run's: the next run
there finishes or undoes the swap that it was in, and deletes it.
"""

import errno
import logging
import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from voicear_io.litter import LOCK_MARK, SCRATCH_MARK, contents
from voicear_text.errors import VoicearError

WINDOWS = os.name == "nt"

logger = logging.getLogger(__name__)


@contextmanager
def replacing(target: str | os.PathLike[str]) -> Iterator[Path]:
    """Yield an unused path. What the block writes there, file or folder, replaces `target` if the block succeeds.

    A folder at `target` is replaced whole, so the caller checks first that it is one of voicear's own. Windows also
    needs the caller to have closed or unmapped its files.
    """
    target = Path(target)
    if target.exists() and not (target.is_file() or target.is_dir()):
        yield target  # A pipe or a device is written to, not replaced.
        return
    target = target.resolve()
    with _work_folder(target, _home(target)) as work:
        draft = work / "new" / target.name
        draft.parent.mkdir()
        yield draft
        # safetensors makes its files private whatever the umask, so a service's own user could not load them.
        for weights in draft.rglob("*.safetensors"):
            weights.chmod(draft.stat().st_mode & 0o666)
        if target.exists():
            shutil.copymode(target, draft)
        _refuse_if_open(target)
        _swap(draft, target, work)


@contextmanager
def scratch(near: str | os.PathLike[str]) -> Iterator[Path]:
    """Yield an empty folder on the disk of `near`. It is deleted afterwards; after a kill, by a later run."""
    near = Path(near).resolve()
    with _work_folder(near, _home(near)) as work:
        (work / "files").mkdir()
        yield work / "files"


@contextmanager
def locked(target: str | os.PathLike[str]) -> Iterator[None]:
    """Let one run at a time read, change and replace `target`. Others wait, even in the same process.

    On entry, what killed runs left is cleared, and a target that could not be replaced is refused.
    """
    from filelock import FileLock, Timeout

    target = Path(target).resolve()
    home = _home(target)
    home.mkdir(parents=True, exist_ok=True)
    path = home / (LOCK_MARK if home == target else f".{target.name}{LOCK_MARK}")
    lock = FileLock(path)
    try:
        lock.acquire(timeout=1)
    except Timeout:
        logger.warning("Waiting for another run that is writing %s.", target)
        lock.acquire()
    try:
        check_writable(target)
        yield
    finally:
        # A waiter that gets the deleted file tries again. Windows deletes it on release instead.
        with suppress(OSError):
            path.unlink()
        lock.release()


def check_writable(target: str | os.PathLike[str]) -> None:
    """Refuse, before any work is done, a target that `replacing` would fail on. Also clears what killed runs left."""
    with scratch(target):
        _refuse_if_open(Path(target))


def _home(target: Path) -> Path:
    """Where scratch folders and locks go: beside the target, or inside a folder that cannot be renamed."""
    fixed = target.is_dir() and (os.path.ismount(target) or not os.access(target.parent, os.W_OK))
    return target if fixed else target.parent


def _refuse_if_open(target: Path) -> None:
    if WINDOWS:
        for file in filter(Path.is_file, contents(target, recursive=True) if target.is_dir() else [target]):
            try:
                file.replace(file)
            except PermissionError:
                raise VoicearError(f"{file} is open in a program, so Windows cannot replace it; close that") from None


def _swap(draft: Path, target: Path, work: Path) -> None:
    folders = draft.is_dir() and target.is_dir()
    # Renaming the current folder would leave the user's shell in a deleted one.
    if folders and (work.is_relative_to(target) or target.samefile(".")):
        (work / "outgoing").mkdir()
        _move_contents(target, work / "outgoing")
        (work / "outgoing").replace(work / "emptied")  # From here on, `_settle` moves the draft's files in.
        return
    try:
        if folders:
            target.replace(work / "earlier")
        draft.replace(target)
    except OSError as error:
        if error.errno not in (errno.EBUSY, errno.EXDEV):
            raise
        # A mounted file, or a folder mounted from its parent's own disk, which nothing but a rename reveals.
        if not folders:
            shutil.copyfile(draft, target)
            return
        with _work_folder(target, target) as inner:
            _swap(shutil.copytree(draft, inner / "new" / target.name), target, inner)
    with suppress(FileNotFoundError):
        (work / "earlier").replace(work / "replaced")


def _settle(work: Path, target: Path) -> None:
    """Leave the target whole, old or new, wherever a swap stopped."""
    if (work / "earlier").exists() and not target.exists():
        (work / "earlier").replace(target)
    _move_contents(work / "outgoing", target)
    if (work / "emptied").exists():
        for draft in (work / "new").glob("*"):
            _move_contents(draft, target)


def _move_contents(source: Path, destination: Path) -> None:
    for path in contents(source):
        path.replace(destination / path.name)


@contextmanager
def _work_folder(target: Path, home: Path) -> Iterator[Path]:
    try:
        home.mkdir(parents=True, exist_ok=True)
        folder = Path(tempfile.mkdtemp(prefix=SCRATCH_MARK, dir=home))
    except OSError as error:
        raise VoicearError(f"cannot write {target}: {error.strerror} ({home})") from error
    with _holding(folder, target):
        # Others look only at folders with this file, so none is taken for abandoned before it is locked.
        (folder / "target").write_bytes(b"" if home == target else os.fsencode(target.name))
        (folder / "work").mkdir()
        for marker in [marker for place in {home, target} for marker in place.glob(f"{SCRATCH_MARK}*/target")]:
            other = marker.parent
            with suppress(OSError):  # A live run's lock raises one.
                if other.lstat().st_uid == folder.stat().st_uid:
                    with _holding(other, other.parent / os.fsdecode(marker.read_bytes())):
                        pass
        yield folder / "work"


@contextmanager
def _holding(folder: Path, target: Path) -> Iterator[None]:
    """Own a scratch folder, and clear it at the end. If that fails, the folder stays for a later run."""
    from filelock import FileLock

    lock = FileLock(folder / "lock")
    lock.acquire(timeout=0)
    try:
        yield
    finally:
        try:
            _settle(folder / "work", target)
            shutil.rmtree(folder / "work", ignore_errors=True)
        finally:
            lock.release()
        if not (folder / "work").exists():
            shutil.rmtree(folder, ignore_errors=True)
