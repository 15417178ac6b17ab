"""`voicear build`: add sites to the three repositories in an output folder."""

import logging
import os
import shutil
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from voicear_datasets.corpora.settings import BuildSettings, Preset
from voicear_datasets.dumps.sites import host_of
from voicear_datasets.dumps.sources import Source
from voicear_text.errors import VoicearError, needs_extra

with needs_extra("datasets"):
    from voicear_datasets.ar import read_votes
    from voicear_datasets.corpora.repository import Repository
    from voicear_datasets.corpora.site import SiteReport, build_site

PathLike = str | os.PathLike[str]

logger = logging.getLogger(__name__)


def build(
    sources: PathLike | Sequence[PathLike],
    out: PathLike,
    settings: BuildSettings | None = None,
    *,
    site: str | None = None,
    votes: PathLike | None = None,
    on_site: Callable[[SiteReport], object] = lambda report: None,
) -> list[SiteReport]:
    """Build each source into `out/stackexchange-qq`, `-qa` and `-ar`, replacing that site and keeping the others.

    Each site is stored, and passed to `on_site`, as soon as it is finished. `votes` is a file of annotators' votes.
    """
    settings, out = settings or BuildSettings(), Path(out)
    found = _find_sources([sources] if isinstance(sources, str | os.PathLike) else sources, site)
    if votes is not None and "ar" not in settings.corpora:
        raise VoicearError("votes label the AR corpus, which this build leaves out")
    cast = None if votes is None else read_votes(votes)
    if cast and (strangers := {key[0] for key in cast} - {source.site for source in found}):
        logger.warning("The votes for %s are not used: no source is of that site.", ", ".join(sorted(strangers)))
    reports = []
    with _workspace(out) as scratch:
        repositories = _repositories(out, settings)
        for source in found:
            with tempfile.TemporaryDirectory(prefix="draft-", dir=scratch) as draft:
                report = build_site(source, Path(draft), settings, cast)
                if not any(record.configs for record in report.records.values()):
                    raise VoicearError(f"{source.site} gives no rows, so nothing was changed: {report.reasons()}")
                for corpus, record in report.records.items():
                    repositories[corpus].put(record, Path(draft) / corpus)
            on_site(report)
            reports.append(report)
    return reports


def missing_dumps(preset: Preset, out: PathLike) -> list[str]:
    """The archives of the preset's sites that `out` does not have yet."""
    built = {site for repository in _repositories(Path(out), preset.settings).values() for site in repository.sites}
    return [f"{host_of(site)}.7z" for site in preset.sites if site not in built]


def _repositories(out: Path, settings: BuildSettings) -> dict[str, Repository]:
    return {corpus: Repository(out / f"stackexchange-{corpus}", corpus) for corpus in settings.corpora}


def _find_sources(paths: Sequence[PathLike], site: str | None) -> list[Source]:
    """Several paths may lead to one source, as `stackoverflow.com-*.7z` does; two sources may not share a site."""
    found: dict[str, Source] = {}
    for path in paths:
        source = Source.find(path, site)
        if found.setdefault(source.site, source) != source:
            raise VoicearError(f"{path} and an earlier source are both {source.site}; build them with different --site")
    return list(found.values())


@contextmanager
def _workspace(out: Path) -> Iterator[Path]:
    """Lock `out` against other builds, and give a scratch folder on its disk, cleared of what killed builds left."""
    scratch = out / ".voicear"
    scratch.mkdir(parents=True, exist_ok=True)
    lock = FileLock(scratch / "lock")
    try:
        lock.acquire(blocking=False)
    except Timeout:
        logger.warning("Waiting for another build in %s to finish.", out)
        lock.acquire()
    try:
        for abandoned in scratch.glob("draft-*"):
            shutil.rmtree(abandoned)
        yield scratch
    finally:
        lock.release()
