"""Group 2 of the paper: lexical similarity between the question and a unit."""

from collections import Counter, defaultdict
from collections.abc import Sequence, Set

from rapidfuzz.distance import Levenshtein

from voicear_models.reformulating.features.exchange import Columns, Exchange
from voicear_text.lexical import STOP_WORDS

STEM_LETTERS = 5


def jaccard(first: Set[str], second: Set[str]) -> float:
    return len(first & second) / max(1, len(first | second))


def longest_common_run(first: Sequence[str], second: Sequence[str]) -> int:
    """The length of the longest common substring, counted in words."""
    places = defaultdict(list)
    for place, word in enumerate(first):
        places[word].append(place)
    longest = 0
    runs: dict[int, int] = {}
    for word in second:
        runs = {place: runs.get(place - 1, 0) + 1 for place in places.get(word, ())}
        longest = max(longest, *runs.values()) if runs else longest
    return longest


def word_starts(words: Sequence[str]) -> set[str]:
    return {word.removesuffix("s")[:STEM_LETTERS] for word in words if word not in STOP_WORDS}


def lexical_similarity(answer: Exchange) -> Columns:
    question, units = answer.question_words, answer.unit_words
    asked, said = word_starts(question), [word_starts(words) for words in units]
    coverage = [len(asked & unit) / max(1, len(asked)) for unit in said]
    top = max(coverage)
    spread = Counter(stem for unit in said for stem in unit)
    return {
        "jaccard": [jaccard(set(question), set(words)) for words in units],
        "levenshtein": [Levenshtein.normalized_similarity(answer.question.lower(), " ".join(words)) for words in units],
        "longest_common_substring": [longest_common_run(question, words) / max(1, len(question)) for words in units],
        "question_coverage": coverage,
        "has_top_coverage": [value == top > 0 for value in coverage],
        "centrality": [sum(spread[stem] > 1 for stem in unit) / max(1, len(unit)) for unit in said],
    }
