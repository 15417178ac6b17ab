from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.dumps import GARDEN
from voicear_datasets.threads import Answer, Thread, read_threads
from voicear_models import Answerer, Reformulator
from voicear_models.asking.indexing import build_index
from voicear_models.reformulating.baselines import BASELINES
from voicear_models.reformulating.critic.critic import Verdict
from voicear_text import MAX_ANSWER_CHARS
from voicear_text.errors import VoicearError

CODE = "<p>Run this:</p><pre><code>make all</code></pre>"

COLD_BREW = (
    "<p>Grind the beans coarsely and stir one cup of them into four cups of water in a large jar. Put the lid on, "
    "and leave the jar on the counter for sixteen hours. Pour the mixture through a paper filter into a clean bottle, "
    "and dilute with milk or water to taste.</p><p>Cold brew keeps for up to two weeks in the fridge.</p>"
)


def thread(id, title, *answers, duplicate_of=()):
    posts = [
        Answer(n, body, score, accepted, f"a/{id}/{n}", f"author {n}", "CC BY-SA 4.0")
        for n, (body, score, accepted) in enumerate(answers)
    ]
    return Thread("home", id, title, url=f"q/{id}", answers=posts, duplicate_of=list(duplicate_of))


THREADS = [
    thread(1, "How do I oil a hinge?", ("Use butter.", 9, False), ("Use machine oil.", 2, True)),
    thread(2, "Can I paint damp plaster?", ("Yes, at once.", -1, True), ("Wait a week.", 0, False)),
    thread(
        3, "Why is my printer offline?", (CODE, 9, True), ("x " * MAX_ANSWER_CHARS, 5, False), ("Plug it in.", 1, False)
    ),
    thread(4, "Is mouldy bread safe to eat?", ("Of course.", -3, False)),
    thread(5, "What stops a squeaky gate?", (CODE, 1, True), duplicate_of=[404, 6]),
    thread(6, "Which lubricant suits a garden latch?", duplicate_of=[5, 1]),
    thread(7, "What does 猫 mean?", ("It means cat.", 1, True)),
    thread(8, "Which houseplants are safe for cats?", ("Spider plants and parlour palms are good choices.", 1, True)),
    thread(9, "How much paracetamol can a 12 year old take?", ("One 500 mg tablet at a time.", 1, True)),
    thread(10, "Can dogs eat blueberries?", ("Yes, they are a healthy treat.", 1, True)),
    thread(11, "How do I convert Celsius to Fahrenheit?", ("Multiply by 1.8 and add 32.", 1, True)),
    thread(12, "How do I make cold brew coffee?", (COLD_BREW, 1, True)),
    thread(13, "Do I need a special pan for crepes?", ("No. Crepe batter should rest an hour before use.", 1, True)),
    thread(14, "How do I descale a kettle?", ("I boil vinegar in mine once a month.", 1, True)),
]


@pytest.fixture(scope="module")
def answerer(tmp_path_factory, matcher):
    folder = tmp_path_factory.mktemp("answerer")
    build_index([*THREADS, *read_threads(GARDEN)], folder)
    return Answerer.from_index(folder, "lead", matcher=matcher)


@pytest.mark.parametrize(
    ("asked", "text", "url"),
    [(0, "Use machine oil.", "a/1/1"), (1, "Wait a week.", "a/2/1"), (2, "Plug it in.", "a/3/2")],
    ids=["accepted before top-scored", "never a negative score", "only what can be spoken"],
)
def test_the_choice_of_answer(answerer, asked, text, url):
    reply = answerer(THREADS[asked].title)
    assert (reply.text, reply.url, reply.matched_question) == (text, url, THREADS[asked].title)
    assert (reply.author, reply.license) == (f"author {url[-1]}", "CC BY-SA 4.0")


def test_a_thread_without_a_usable_answer_gives_no_text(answerer):
    reply = answerer("Is mouldy bread safe to eat?")
    assert (reply.text, reply.matched_question, reply.url, reply.author) == ("", THREADS[3].title, "q/4", None)


def test_duplicate_links_are_followed_through_gaps_and_circles(answerer):
    reply = answerer("What stops a squeaky gate?")
    assert (reply.text, reply.matched_question, reply.url) == ("Use machine oil.", THREADS[0].title, "a/1/1")


@pytest.mark.parametrize(
    ("question", "title"),
    [
        ("is orange peel ok for compost", "Can I put citrus peel in my compost?"),
        ("hey google can you tell me when to cut back my roses", "When is the best time to prune roses?"),
        ("why wont my hydrangea bloom", "Why won't my hydrangea flower?"),
        ("What does 猫 mean?", "What does 猫 mean?"),
    ],
)
def test_a_rewording_reaches_its_thread(answerer, question, title):
    assert answerer(question).matched_question == title


@pytest.mark.parametrize(
    "question",
    [
        *("What is the capital of France?", "How often should I water a cactus?", "How deep should I plant potatoes?"),
        *("zzxq wvvk", "???", "what", "What does 鯨 mean?", "a\ud800b"),
    ],
    ids=ascii,
)
def test_silence(answerer, question):
    reply = answerer(question)
    assert reply.confidence < answerer.min_confidence
    assert (reply.text, reply.matched_question, reply.url, reply.credit) == ("", None, None, "")
    assert reply.speech


@pytest.mark.parametrize("min_confidence", [None, 0])
@pytest.mark.parametrize(
    ("question", "missed"),
    [
        ("Which houseplants are not safe for cats?", 7),
        ("Which houseplants are toxic for cats?", 7),
        ("How much paracetamol can a 2 year old take?", 8),
        ("Can dogs eat grapes?", 9),
        ("How do I convert Fahrenheit to Celsius?", 10),
    ],
)
def test_a_near_miss_is_never_sure_whatever_the_model_says(answerer, question, missed, min_confidence):
    reply = Answerer(answerer.index, answerer.reformulator, min_confidence, answerer.matcher)(question)
    assert reply.matched_question != THREADS[missed].title
    assert not reply.text or min_confidence == 0


def test_a_near_match_is_offered(answerer):
    reply = Answerer(answerer.index, answerer.reformulator, 1, answerer.matcher)("is orange peel ok for compost")
    assert (reply.text, reply.matched_question, reply.offer) == ("", None, "Can I put citrus peel in my compost?")
    assert reply.offer in reply.speech


def test_an_answer_given_in_passing_is_found(answerer):
    reply = answerer("how long does cold brew last in the fridge")
    assert (reply.text, reply.url) == ("Cold brew keeps for up to two weeks in the fridge.", "a/12/0")


def test_a_no_is_kept_only_for_the_question_that_it_answered(answerer):
    assert answerer(THREADS[12].title).speech.startswith("No. ")
    assert answerer("should crepe batter rest before use").text == "Crepe batter should rest an hour before use."


def test_the_assistant_does_not_claim_a_posters_experience(answerer):
    reply = answerer(THREADS[13].title)
    assert reply.speech == f"One person says: {reply.text}"
    assert answerer(THREADS[0].title).speech == "Use machine oil."


def test_the_credit_says_shortened_and_links_the_licence(answerer):
    credit = answerer(THREADS[0].title).credit
    assert all(part in credit for part in ("shortened", "author 1", "a/1/1", "creativecommons.org/licenses/by-sa/4.0/"))


class Critical(Reformulator):
    """Lead, with a critic that accepts only the replies that hold `word`."""

    def __init__(self, word):
        super().__init__(BASELINES["lead"])
        self.word = word

    def choose(self, *arguments):
        result = super().choose(*arguments)
        accepted = self.word in result.text
        return replace(result, verdict=Verdict(float(accepted), 1, 1, 0, accepted))


def test_what_the_critic_rejects_gives_way_or_is_only_offered(answerer):
    title = THREADS[0].title
    assert Answerer(answerer.index, Critical("butter"), matcher=answerer.matcher)(title).text == "Use butter."
    talk = Answerer(answerer.index, Critical("wax"), matcher=answerer.matcher).conversation()
    offered = talk(title)
    assert (offered.text, offered.offer) == ("", title)
    assert talk("yes").text == "Use machine oil."


def test_the_least_confidence_is_a_setting(answerer):
    assert Answerer(answerer.index, answerer.reformulator, 0, answerer.matcher)("Who won the football?").text
    with pytest.raises(VoicearError, match="from 0 to 1"):
        Answerer(answerer.index, answerer.reformulator, 50)


def test_an_empty_question_is_an_error(answerer):
    with pytest.raises(VoicearError, match="empty"):
        answerer(" ")


@settings(derandomize=True, max_examples=15, deadline=None)
@given(st.text().filter(str.strip), st.sampled_from(["", " How do I oil a hinge?"]), st.integers(1, 5))
def test_any_question_gets_a_credited_answer_within_the_limit_or_none(answerer, noise, title, max_words):
    reply = answerer(noise + title, max_words)
    assert reply.words <= max_words
    assert 0 <= reply.confidence <= 1
    assert not reply.text or (reply.url and reply.confidence >= answerer.min_confidence)


def test_threads_get_the_same_replies(answerer):
    questions = [answerer.coverage.examples[0], *(thread.title for thread in THREADS[:4])] * 2
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(answerer, questions)) == [answerer(question) for question in questions]


class Preferring(Critical):
    """Its critic accepts everything, and likes the replies that hold `word` far better."""

    def choose(self, *arguments):
        result = super().choose(*arguments)
        return replace(result, verdict=Verdict(0.9 if result.verdict.accepted else 0.3, 1, 1, 0, True))


@pytest.mark.parametrize(("word", "text"), [("butter", "Use butter."), ("Use", "Use machine oil.")])
def test_a_much_better_reply_beats_the_accepted_answer(answerer, word, text):
    assert Answerer(answerer.index, Preferring(word), matcher=answerer.matcher)(THREADS[0].title).text == text


def test_a_question_without_an_answer_gets_an_answered_neighbour_offered(tmp_path, matcher):
    neighbour = thread(2, "Which oil is best for a squeaky door hinge?", ("Use machine oil.", 1, True))
    build_index([thread(1, "How do I oil a hinge?"), neighbour], tmp_path)
    talk = Answerer.from_index(tmp_path, "lead", 1, matcher).conversation()
    assert talk("How do I oil a hinge?").offer == neighbour.title
    assert talk("yes").text == "Use machine oil."
