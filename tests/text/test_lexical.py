from voicear_text import plain_text
from voicear_text.lexical import lemmatize, pos_group, tag, tokenize


def test_plain_text_keeps_blocks_apart_and_words_whole():
    assert plain_text("<p>Un<b>safe</b> &amp; old</p><ul><li>a<li>b</ul><style>p {}</style>") == "Unsafe & old\na\nb"


def test_tokens():
    assert tokenize("I don’t use C++ 3.5!") == ["I", "do", "n't", "use", "C++", "3.5", "!"]


def test_tags_and_lemmas():
    tokens = tokenize("The old trees grew slowly")
    assert [pos_group(found) for found in tag(tokens)] == ["other", "adjective", "noun", "verb", "adverb"]
    assert lemmatize(tokens) == ["the", "old", "tree", "grow", "slowly"]


def test_tags_are_those_of_textblobs_own_parser():
    from textblob.en import parser

    tokens = tokenize("Brewers can't easily dryhop 20 Belgian ales; it's unwise.")
    assert tag(tokens) == [found for _, found in parser.find_tags(tokens)]
