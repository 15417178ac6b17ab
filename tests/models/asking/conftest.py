import pytest

from voicear_models import Matcher


@pytest.fixture(scope="session")
def matcher():
    """The one that ships: whether a question matches is a matter of meaning, which a tiny model lacks."""
    return Matcher.from_pretrained()
