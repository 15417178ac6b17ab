import pytest

from voicear_models.asking.matching.conflicts import conflict, numbers_in, swapped_words

DIFFERING = [
    ("negation", "Which houseplants are not safe for cats?", "Which houseplants are safe for cats?"),
    ("negation", "can i bake bread without yeast", "Can I bake bread with yeast?"),
    ("negation", "which cereals are gluten free", "Which cereals have gluten?"),
    ("negation", "when shouldnt i prune roses", "When should I prune roses?"),
    ("opposite", "Which houseplants are toxic for cats?", "Which houseplants are safe for cats?"),
    ("opposite", "how do i lock my phone", "How do I unlock my phone?"),
    ("opposite", "how do i turn the alarm off", "How do I turn on the alarm?"),
    ("opposite", "should i stretch before a run", "Should I stretch after running?"),
    ("number", "How much paracetamol can a 2 year old take?", "How much paracetamol can a 12 year old take?"),
    ("number", "what can a two-year-old eat", "What can a twelve year old eat?"),
    ("number", "what can a 2 month old drink", "What can a 2 year old drink?"),
    ("order", "How do I convert Fahrenheit to Celsius?", "How do I convert Celsius to Fahrenheit?"),
    ("order", "can i use oil instead of butter", "Using butter instead of oil"),
    ("order", "getting to leeds from york", "How do I get from Leeds to York?"),
    ("order", "can dogs give humans colds", "Can humans give dogs colds?"),
]
AGREEING = [
    ("which plants are not safe for cats", "Which plants are toxic for cats?"),
    ("why wont my hydrangea bloom", "Why doesn't my hydrangea flower?"),
    ("i dont know how to prune roses", "How to prune roses, or not?"),
    ("what can a twenty one year old drink", "What can a 21-year-old drink?"),
    ("getting to york from leeds", "How do I get from Leeds to York?"),
    ("difference between ale and lager", "What is the difference between lager and ale?"),
    ("i cant open my mail", "Unable to open mail"),
    ("which one is the best glue", "What is the best glue?"),
]


@pytest.mark.parametrize(("kind", "one", "other"), DIFFERING)
def test_a_difference_is_found_both_ways_round(kind, one, other):
    assert (conflict(one, other), conflict(other, one)) == (kind, kind)


@pytest.mark.parametrize(("one", "other"), AGREEING)
def test_a_rewording_has_none(one, other):
    assert (conflict(one, other), conflict(other, one)) == (None, None)


def test_an_age_must_be_met_by_the_title_or_the_passage():
    question, title = "how much paracetamol for a 2 year old", "How much paracetamol is safe?"
    assert conflict(question, title, "Adults take two 500 mg tablets.") == "number"
    assert conflict(question, title, "At 2 years old, give 5 ml of the syrup.") is None


def test_numbers():
    assert numbers_in("two hundred fifty or 1,000, 2.5 and twenty-one, that one") == {250, 1000, 2.5, 21}


def test_swapped_words():
    assert swapped_words("Can dogs eat grapes?", "Can dogs eat blueberries?") == ("grapes", "blueberries")
    assert swapped_words("how do i remove my account", "How do I delete my account?") is None
