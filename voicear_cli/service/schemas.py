"""The bodies of requests and responses, which are also the API's reference."""

from pydantic import BaseModel, ConfigDict, Field

from voicear_models.reformulating.reformulator import MAX_QUESTION_CHARS
from voicear_text import MAX_ANSWER_CHARS, MAX_WORDS

MAX_AUDIO_CHARS = 2_000


class Strict(BaseModel):
    """A misspelt option is an error, not a default."""

    model_config = ConfigDict(extra="forbid", strict=True)


class AskRequest(Strict):
    question: str = Field(max_length=MAX_QUESTION_CHARS, description="The question, as typed or transcribed.")
    max_words: int = Field(MAX_WORDS, ge=1, description="The most words to say, counted as spoken.")
    single: bool = Field(False, description="Say only the one best unit.")


class ReformulateRequest(AskRequest):
    answer: str = Field(max_length=MAX_ANSWER_CHARS, description="HTML, Markdown or plain text.")


class AudioRequest(Strict):
    text: str = Field(min_length=1, max_length=MAX_AUDIO_CHARS, description="The text of a result.")


class Unit(BaseModel):
    text: str = Field(description="A sentence, or a few that belong together, as spoken.")
    score: float = Field(description="How well it answers the question; higher is better.")
    selected: bool = Field(description="Whether it is part of the spoken text.")


class Reformulation(BaseModel):
    text: str = Field(description="What to say. Empty when there is nothing to say.")
    words: int = Field(description="Its length as spoken.")
    truncated: bool = Field(description="Whether the best unit had to be cut to fit.")
    units: list[Unit] = Field(description="The whole answer, in its own order.")


class Reply(Reformulation):
    matched_question: str | None = Field(description="The title of the thread. Null when none matches well.")
    url: str | None = Field(description="The answer's address, or the question's if no answer can be spoken.")
    author: str | None = Field(description="Who wrote it.")
    license: str | None = Field(description="Its licence.")
    confidence: float = Field(description="How well the nearest thread matches.")


class Health(BaseModel):
    status: str = Field("ok", description="The service answers only once its models are loaded.")
    ask: bool = Field(description="Whether an index is loaded.")
    audio: bool = Field(description="Whether the audio extra is installed.")
    example_question: str | None = Field(description="A question that the index holds.")


class Problem(BaseModel):
    detail: str = Field(description="One line that names the cause.")
