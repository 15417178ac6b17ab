import pytest

from tests.cli.service.home import JACCARD, SURE, THREADS
from tests.cli.serving import serving
from voicear_cli.service.app import create_app
from voicear_cli.service.assistant import Assistant
from voicear_models import Answerer, build_index


@pytest.fixture(scope="session")
def index(tmp_path_factory):
    folder = tmp_path_factory.mktemp("service") / "index"
    build_index(THREADS, folder)
    return folder


@pytest.fixture(scope="session")
def answerer(index):
    return Answerer.from_index(index, JACCARD)


@pytest.fixture(scope="session")
def near(answerer):
    """A question that gets an offer. Which one does is the matcher's business."""
    questions = [
        "How long should green tea not steep?",
        "How long should 2 bags of green tea steep?",
        "How long should black tea steep?",
        "How hot should green tea be?",
        "How long should green tea cool?",
        "Is green tea bitter?",
    ]
    return next(question for question in questions if answerer(question).offer == SURE)


@pytest.fixture(scope="session")
def assistant(answerer):
    return Assistant(JACCARD, answerer)


@pytest.fixture(scope="module")
def url(assistant):
    with serving(create_app(assistant)) as url:
        yield url
