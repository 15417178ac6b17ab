"""What a build makes, and the papers' choices as presets."""

from dataclasses import dataclass, field

from voicear_datasets.ar import PAPER_FILTERS, PAPER_SITES, ARFilters
from voicear_text.errors import VoicearError

CORPORA = ("qq", "qa", "ar")


@dataclass(frozen=True)
class BuildSettings:
    """`min_score` is for Q/A's answers. `lexical` adds tokens, lemmas and tags; `mteb` adds retrieval configs."""

    corpora: tuple[str, ...] = CORPORA
    min_score: int = 1
    lexical: bool = True
    mteb: bool = False
    ar: ARFilters = field(default_factory=ARFilters)

    def __post_init__(self) -> None:
        object.__setattr__(self, "corpora", tuple(dict.fromkeys(self.corpora)))
        if not self.corpora or not set(self.corpora) <= set(CORPORA):
            raise VoicearError(f"corpora must be some of {', '.join(CORPORA)}, not {self.corpora!r}")


@dataclass(frozen=True)
class Preset:
    """A paper's settings, and the sites that it used. Other sites can be built with the same settings."""

    settings: BuildSettings
    sites: tuple[str, ...]


# "medicalsciences" was called Health when the paper was written.
_HAZEM_SITES = tuple(
    """earthscience expatriates medicalsciences sports politics pets economics law history philosophy music workplace
    biology cooking chemistry travel physics askubuntu math""".split()  # noqa: SIM905
)

PRESETS = {
    "hazem2018": Preset(BuildSettings(("qq", "qa"), min_score=5), _HAZEM_SITES),
    "filice2020": Preset(BuildSettings(("ar",), ar=PAPER_FILTERS), tuple(PAPER_SITES)),
    "paper": Preset(BuildSettings(min_score=5, ar=PAPER_FILTERS), tuple(sorted({*_HAZEM_SITES, *PAPER_SITES}))),
}
