"""Models that find an answer and choose what to say of it. Names load on first use; none needs torch until it runs."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
