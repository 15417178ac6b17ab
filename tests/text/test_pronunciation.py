import pytest

from voicear_text.spelling.pronunciation import respell


@pytest.mark.parametrize(
    ("text", "respelled"),
    [
        ("From 1995 to the 1980s", "From 19 95 to the 19 eighties"),
        ("Add up to 1250 grams", "Add up to 1250 grams"),
        ("After World War II, an IV drip", "After World War 2, an I.V. drip"),
        ("Start IV fluids at stage IV", "Start I.V. fluids at stage 4"),
        ("In the 60s, hold for 30s", "In the sixties, hold for 30s"),
        ("See part IX", "See part 9"),
        ("Call 555-1234 for 10-10-10", "Call 5 5 5 , 1 2 3 4 for 10 10 10"),
    ],
)
def test_respell(text, respelled):
    assert respell(text) == respelled
