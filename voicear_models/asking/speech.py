"""The assistant's own words, around an answer or in place of one."""

import re

from voicear_models.asking.threads import StoredAnswer, StoredThread
from voicear_text import speak

UNKNOWN = "Sorry, I don't know the answer to that."
NO_SUBJECT = "Sorry, I don't know what that is about. Please ask the whole question."
NOTHING_YET = "I haven't read an answer yet. Ask me a question."
NO_MORE = "That's all of that answer."
NO_OTHER = "I have no other answer to that."
ANOTHER_UNSURE = "There is another answer, but I'm not sure that it will help. Shall I read it?"
OKAY, WELCOME = "Okay.", "You're welcome."
TITLE_WORDS = 40

_SINGULAR = re.compile(r"\b(?:[Ii](?![.\w/-])|I(?=\.)|[Mm](?:e|y|ine|yself)\b|[Pp]ersonally\b|IM[HO]?[OE]\b)")
_PLURAL = re.compile(r"\b(?:[Ww]e|us|[Oo]urs?|ourselves)\b")
_UNNAMED = re.compile(r"user\d*|unknown|")


def title(text: str) -> str:
    spoken = " ".join(speak(text[:2_000]).split()[:TITLE_WORDS])
    return spoken if spoken.endswith((".", "?", "!")) else f"{spoken}."


def offering(question: str) -> str:
    return f"The nearest question I know is: {title(question)} Shall I read its answer?"


def hesitating(question: str) -> str:
    return f"I found the question: {title(question)} I'm not sure that its answer will help. Shall I read it?"


def unanswered(question: str) -> str:
    return f"I found the question: {title(question)} It has no answer that I can read out."


def answering(text: str, thread: StoredThread, question: str | None) -> str:
    """Led in by its source where it says "I", and by `question` if given. An owner's "we" is the assistant's."""
    personal = _SINGULAR.search(text) or (not thread.curated and _PLURAL.search(text))
    who = "The answer I have says" if thread.curated else "One person says"
    if question:
        return f"On the question: {title(question)} {f'{who}: ' if personal else ''}{text}"
    return f"{who}: {text}" if personal else text


def source(thread: StoredThread, answer: StoredAnswer) -> str:
    site = re.sub(r"[._-]+", " ", thread.site)
    author = "" if _UNNAMED.fullmatch(answer.author) else speak(answer.author[:200]).rstrip(".")
    if thread.curated:
        who = f"{author}, in {site}" if author else f"from {site}"
    else:
        who = f"{author or 'an unnamed member'}, on the {site} site"
    return f"That was {who}, in answer to: {title(thread.title)}"
