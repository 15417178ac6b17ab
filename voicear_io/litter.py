"""Tell what systems and voicear itself leave in a folder from the files that a user put there."""

import re
from collections.abc import Iterator
from pathlib import Path

SCRATCH_MARK, LOCK_MARK = ".voicear-scratch-", ".voicear-lock"

_LITTER = re.compile(
    r"\.DS_Store|\._.+|\.localized|Icon\r|__MACOSX|\.AppleDouble|\.Spotlight-V100|\.Trashes|\.fseventsd|\.TemporaryItems"
    r"|(eh)?thumbs\.db|desktop\.ini|.+:Zone\.Identifier|\$RECYCLE\.BIN|System Volume Information"
    r"|\.directory|lost\+found|\.nfs[0-9a-f]+|\.fuse_hidden[0-9a-f]+|@eaDir"
    rf"|.*{re.escape(SCRATCH_MARK)}.+|.*{re.escape(LOCK_MARK)}",
    re.IGNORECASE,
)


def is_litter(path: Path) -> bool:
    return _LITTER.fullmatch(path.name) is not None


def contents(folder: Path, recursive: bool = False) -> Iterator[Path]:
    """The files and folders in `folder`, without litter. A folder that does not exist has none."""
    for path in sorted(folder.iterdir()) if folder.exists() else ():
        if not is_litter(path):
            yield path
            if recursive and path.is_dir() and not path.is_symlink():
                yield from contents(path, recursive)
