"""Stack Exchange dumps to corpora, with their labels and metrics. Names load on first use."""

from voicear_text.lazy import lazy_names

_MODULES = {
    "BuildSettings": "corpora.settings",
    "PRESETS": "corpora.settings",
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
