"""Stack Exchange dumps to corpora, with their labels and metrics. Names load on first use."""

from voicear_text.lazy import lazy_names

_MODULES = {
    "ARFilters": "ar.corpus",
    "BuildSettings": "corpora.settings",
    "LfqaSummary": "ar.public",
    "PRESETS": "corpora.settings",
    "SOSum": "ar.public",
    "StackExchangeAR": "builders",
    "StackExchangeQA": "builders",
    "StackExchangeQQ": "builders",
    "build": "corpora.build",
    "load_ar": "ar.loading",
    "push": "publishing",
    "read_threads": "threads",
    "split_of": "splits",
}

__all__ = list(_MODULES)
__getattr__ = lazy_names(__name__, _MODULES)
