"""`voicear build`: add sites to the three repositories in an output folder."""

import logging
import os
import shutil
from collections.abc import Callable, Sequence
from pathlib import Path

from voicear_datasets.corpora.settings import BuildSettings, Preset
from voicear_datasets.dumps.sites import host_of
from voicear_datasets.dumps.sources import Source
from voicear_io.atomic import locked, scratch
from voicear_text.errors import VoicearError, needs_extra

with needs_extra("datasets"):
    from voicear_datasets.ar import read_votes
    from voicear_datasets.corpora.repository import Repository
    from voicear_datasets.corpora.site import SiteReport, build_site

STATE_FOLDER = ".voicear"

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
    state = out.resolve() / STATE_FOLDER
    with locked(state / "build"):
        for abandoned in state.glob("draft-*"):  # Version 0.1.0's scratch folders.
            shutil.rmtree(abandoned)
        repositories = _repositories(out, settings)
        for source in found:
            with scratch(state / "build") as draft:
                report = build_site(source, draft, settings, cast)
                if not any(record.configs for record in report.records.values()):
                    raise VoicearError(f"{source.site} gives no rows, so nothing was changed: {report.reasons()}")
                new = [(repositories[corpus], record, draft / corpus) for corpus, record in report.records.items()]
                origin = state / f"{source.site}.origin"
                if any(each.differs(record, files) for each, record, files in new if record.configs):
                    _check_meant(source, origin, out)
                for repository, record, files in new:
                    repository.put(record, files)
                origin.write_text(source.origin)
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


def _check_meant(source: Source, origin: Path, out: Path) -> None:
    """Other rows may replace a site's if they come from the same place, or from a source that is surely that site."""
    clash = f"{source.files[0]} shares no question with the {source.site} that {out} holds"
    if source.origin and not (origin.exists() and origin.read_text() == source.origin):
        raise VoicearError(f"{clash}; give --site another name to keep both, or --site {source.site} to replace it")
    logger.warning("%s, and replaces it.", clash)
