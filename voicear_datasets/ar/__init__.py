"""The answer reformulation (AR) corpus: its rows, and the labels that say what to speak."""

from voicear_text.lazy import lazy_names

__getattr__ = lazy_names(
    __name__,
    {
        "AR_FEATURES": "features",
        "ARFilters": "corpus",
        "LfqaSummary": "public",
        "PAPER_FILTERS": "corpus",
        "PAPER_SITES": "corpus",
        "SOSum": "public",
        "ar_rows": "corpus",
        "label_report": "report",
        "load_ar": "loading",
        "read_votes": "files",
        "units_of": "rows",
    },
)
