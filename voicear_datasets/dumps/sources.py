"""Find a site's name and table files in whatever the user points at."""

import hashlib
import lzma
import os
import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from voicear_datasets.dumps.sites import known_host, site_name
from voicear_text.errors import VoicearError, needs_extra

TABLES = ("Posts", "PostLinks", "PostHistory", "Users")

_SUFFIX = r"\.(?:xml|7z|xlsx|(?:csv|tsv)(?:\.(?:gz|bz2|xz))?)"
_TABLE_FILE = re.compile(
    rf"(?:(?P<site>.+)-)?(?P<table>{'|'.join(TABLES)}|Badges|Comments|Tags|Votes){_SUFFIX}", re.IGNORECASE
)
_ANY_FILE = re.compile(rf"(?P<stem>.+?){_SUFFIX}", re.IGNORECASE)


@dataclass(frozen=True)
class Source:
    """One site's files. Each is a table, or an archive of tables."""

    site: str
    files: tuple[Path, ...]
    host: str = ""
    """Where its posts are on the web. Empty if that is not known, and then they get no link."""
    origin: str = field(default="", compare=False)
    """A digest of its place on disk, if only a short file or folder name says which site it is. Otherwise empty."""

    @classmethod
    def find(cls, source: str | os.PathLike[str], site: str | None = None) -> "Source":
        """Resolve an archive, a folder, or one table's file, which brings the tables that lie beside it."""
        path = Path(os.path.abspath(source))  # noqa: PTH100  A link keeps its own name, which may be the site's.
        if not path.exists():
            raise VoicearError(f"{source} does not exist")
        if path.is_dir():
            files = _tables_in(path)
            name = _prefix(files[0]) or path.name
        elif _TABLE_FILE.fullmatch(path.name):
            files = [file for file in _tables_in(path.parent, _prefix(path)) if _table(file) != _table(path)]
            files += [path] if _table(path) else []
            name = _prefix(path) or path.parent.name
        elif match := _ANY_FILE.fullmatch(path.name):
            files, name = [path], match["stem"]
            if site is None and name.lower().startswith("queryresults"):
                raise VoicearError(f"the name of {source} does not say which site it is from; give --site")
        else:
            raise VoicearError(f"{source} is not a .7z dump, a folder, a Posts.xml or a CSV export")
        name = name if site is None else site
        short, host = site_name(name), known_host(name)
        certain = site is not None or (host and name.lower() != short)
        place = os.fsencode(files[0].parent.resolve() / name)
        return cls(short, tuple(sorted(files)), host, "" if certain else hashlib.sha256(place).hexdigest()[:16])

    def unpack(self, scratch: Path) -> dict[str, Path]:
        """Give the file of each table, extracting archives into `scratch`."""
        tables: dict[str, Path] = {}
        for number, file in enumerate(self.files):
            for member in _extract(file, scratch / str(number)) if file.suffix.lower() == ".7z" else [file]:
                table = _table(member) or "Posts"
                if table in tables:
                    raise VoicearError(f"{file} gives {self.site} a second {table} table; name one site's Posts file")
                tables[table] = member
        if "Posts" not in tables:
            raise VoicearError(f"no Posts table for {self.site}; found {_listing(f.name for f in tables.values())}")
        return tables


def _table(file: Path | PurePosixPath) -> str | None:
    match = _TABLE_FILE.fullmatch(file.name)
    name = match["table"].lower() if match and not file.name.startswith(".") else None
    return next((table for table in TABLES if table.lower() == name), None)


def _prefix(file: Path) -> str:
    """The site in a name such as "stackoverflow.com-Posts.7z", the form in which the largest sites come."""
    match = _TABLE_FILE.fullmatch(file.name)
    return match["site"] or "" if match else ""


def _tables_in(folder: Path, prefix: str | None = None) -> list[Path]:
    entries = sorted(folder.iterdir())
    files = [file for file in entries if _table(file) and prefix in (None, _prefix(file))]
    if not any(_table(file) == "Posts" for file in files):
        raise VoicearError(f"no Posts file in {folder}; found {_listing(entry.name for entry in entries)}")
    if len(prefixes := {_prefix(file) for file in files}) > 1:
        raise VoicearError(f"{folder} holds several sites ({_listing(sorted(prefixes))}); name each one's Posts file")
    return files


def _extract(archive: Path, folder: Path) -> list[Path]:
    with needs_extra("datasets"):
        import py7zr

    try:
        with py7zr.SevenZipFile(archive) as packed:
            names = packed.getnames()
            wanted = [name for name in names if _table(PurePosixPath(name)) and not name.lower().endswith(".7z")]
            if not wanted:
                raise VoicearError(f"no Posts.xml in {archive}; found {_listing(names)}")
            packed.extract(folder, wanted)
    except (py7zr.exceptions.ArchiveError, py7zr.exceptions.PasswordRequired, lzma.LZMAError, EOFError) as error:
        raise VoicearError(f"{archive} is not a whole, readable 7z archive: {error}") from error
    return [folder / name for name in wanted]


def _listing(names: Iterable[str], limit: int = 10) -> str:
    names = list(names)
    return ", ".join(names[:limit]) + (f" and {len(names) - limit} more" if len(names) > limit else "") or "nothing"
