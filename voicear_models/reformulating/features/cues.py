"""Group 5 of the paper: expressions that signal an answer, or its absence."""

import re

from voicear_models.reformulating.features.exchange import Columns, Exchange

# Matched against a text's lower-case words, each with a space before it.
OPENERS = {
    "opens_yes_no": r"yes|no|nope|yep|not really|absolutely|unfortunately|sure|probably|it depends",
    "opens_conclusion": r"so|therefore|thus|hence|overall|ultimately|basically|in other words",
    "opens_contrast": r"but|however|that said|still|instead|on the other hand|although",
    "opens_addition": r"also|and|additionally|another|furthermore|moreover|in addition|note|alternatively|or",
    "opens_pronoun": r"this|that|these|those|it|they|he|she",
}
EXPRESSIONS = {
    "has_yes_no": r"yes|no",
    "has_summary": r"in (?:short|brief|summary|conclusion|essence|a nutshell)|to (?:sum up|summari[sz]e|conclude)"
    r"|tl ?dr|bottom line|long story short|all in all|simply put",
    "has_answer": r"answer|your question",
    "has_example": r"for (?:example|instance)|such as",
    "has_cause": r"because|due to|reason|since|caused?",
    "has_advice": r"recommend|suggest|should|try|you can|you need|best",
    "has_first_person": r"i|i'm|i've|i'd|my",
    "has_number": r"\d\w*",
}
QUESTION_KINDS = {
    "asks_yes_no": r"is|are|was|were|do|does|did|can|could|should|will|would|has|have",
    "asks_why": r"why",
    "asks_how": r"how",
    "asks_what": r"what|what's|which|who|where|when",
}


def compiled(patterns: dict[str, str]) -> dict[str, re.Pattern[str]]:
    return {name: re.compile(rf" (?:{pattern})\b") for name, pattern in patterns.items()}


OPENER_CUES, EXPRESSION_CUES, QUESTION_CUES = compiled(OPENERS), compiled(EXPRESSIONS), compiled(QUESTION_KINDS)


def lexical(answer: Exchange) -> Columns:
    question, *texts = (" " + " ".join(words) for words in (answer.question_words, *answer.unit_words))
    return {
        **{name: [bool(cue.match(text)) for text in texts] for name, cue in OPENER_CUES.items()},
        **{name: [bool(cue.search(text)) for text in texts] for name, cue in EXPRESSION_CUES.items()},
        **{name: [bool(cue.match(question))] * len(texts) for name, cue in QUESTION_CUES.items()},
        "is_question": [unit.text.endswith("?") for unit in answer.units],
    }
