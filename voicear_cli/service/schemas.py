"""The bodies of requests and responses, which are also the API's reference."""

from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

from voicear_models.reformulating.reformulator import MAX_QUESTION_CHARS
from voicear_text import MAX_ANSWER_CHARS, MAX_WORDS

MAX_AUDIO_CHARS = 2_000
MAX_TURNS = 10_000

Question = Annotated[str, Field(max_length=MAX_QUESTION_CHARS, description="The question, as typed or transcribed.")]
Answer = Annotated[str, Field(max_length=MAX_ANSWER_CHARS, description="HTML, Markdown or plain text.")]
MaxWords = Annotated[int, Field(ge=1, description="The most words to say, counted as spoken.")]
Single = Annotated[bool, Field(description="Say only the best sentence, or the few that belong with it.")]


class Strict(BaseModel):
    """A misspelt option is an error, not a default."""

    model_config = ConfigDict(extra="forbid", strict=True)


class Request(Strict):
    question: Question
    max_words: MaxWords = MAX_WORDS
    single: Single = False


class ReformulateRequest(Request):
    model_config = ConfigDict(
        json_schema_extra={
            "examples": [{"question": "Can I freeze rice?", "answer": "Good question!\n\nYes, for **1-2 months**."}]
        }
    )

    answer: Answer


class AskRequest(Request):
    model_config = ConfigDict(json_schema_extra={"examples": [{"question": "When should I prune roses?"}]})

    history: list[str] | None = Field(
        None,
        max_length=MAX_TURNS,
        description='What the user said earlier, oldest first. With it, `question` may be "yes" or "tell me more".',
    )


class AudioRequest(Strict):
    text: str = Field(
        min_length=1,
        max_length=MAX_AUDIO_CHARS,
        description="The text or speech of a result.",
        examples=["Yes, for 1 to 2 months."],
    )


class Result(BaseModel):
    """The service gives every field that Python gives."""

    model_config = ConfigDict(extra="allow")


class Unit(Result):
    text: str = Field(description="A sentence, or a few that belong together, as spoken.")
    score: float = Field(description="How well it answers the question; higher is better.")
    selected: bool = Field(description="Whether it is part of the spoken text.")
    spoken: list[list[int]] = Field(description="The start and end, in code points, of each stretch that is spoken.")


class Verdict(Result):
    answers: float = Field(description="The probability that the reply answers the question.")
    clean: float = Field(description="The probability that it makes sense alone, with nothing in the way.")
    misleads: float = Field(description="The probability that it changes what the answer claims.")
    good: float = Field(description="The probability that a listener finds it good.")
    accepted: bool = Field(description="Whether `good` reaches the threshold that the critic learned.")


class Reformulation(Result):
    text: str = Field(description="What to say. Empty when there is nothing to say.")
    words: int = Field(description="Its length as spoken.")
    truncated: bool = Field(description="Whether the best unit had to be cut to fit.")
    units: list[Unit] = Field(description="The whole answer, in its own order.")
    verdict: Verdict | None = Field(description="The critic's view of the reply, if the model has a critic.")
    reason: str | None = Field(description="Why the text is empty, if it is.")


class Reply(Reformulation):
    speech: str = Field(description="The whole utterance: the answer, an offer, or that it is unknown.")
    offer: str | None = Field(description="The nearest question, when the match is near but not sure.")
    matched_question: str | None = Field(description="The question that was answered. Null unless the match is sure.")
    url: str | None = Field(description="The answer's address, if its source gives one.")
    author: str | None = Field(description="Who wrote it, if known.")
    license: str | None = Field(description="Its licence, if known.")
    license_url: str | None = Field(description="The address of that licence, if it is one of Creative Commons.")
    confidence: float = Field(description="How likely it is that the nearest thread answers the question, from 0 to 1.")


class Coverage(BaseModel):
    sources: dict[str, int] = Field(description="The number of questions in each source.")
    examples: list[str] = Field(description="A few questions that it answers.")


class Health(BaseModel):
    status: str = Field("ok", description="The service answers only once its models are loaded.")
    ask: bool = Field(description="Whether an index is loaded.")
    audio: bool = Field(description="Whether the audio extra is installed.")
    example_question: str | None = Field(description="A question that the index holds.")
    coverage: Coverage | None = Field(description="What the index can be asked about.")


class Problem(BaseModel):
    detail: str = Field(description="One line that names the cause.")
