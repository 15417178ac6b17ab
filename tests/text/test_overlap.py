from voicear_text import Unit, split_units
from voicear_text.overlap import locate


def test_sentences_of_another_split_find_their_units():
    units = split_units("Use lime.\n\nAdd 5% (by weight). Mix it in.\n\nUse lime.\n\nHope this helps!")
    sentences = ["Use lime.", "Add 5% (by weight).", "Mix it in. Use", "Use lime.", "Hope this helps!", ""]
    assert locate(sentences, units) == [0, 1, 1, 2, None, None]


def test_a_sentence_that_is_a_unit_goes_to_that_unit():
    sentences = ["Sugar, tannins and acids.", "Sugar."]
    assert locate(sentences, [Unit(sentence) for sentence in sentences]) == [0, 1]
