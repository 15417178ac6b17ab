"""What the critic knows of a reply before it hears it: what the scorer thinks of the units in it and left out."""

import re
from collections.abc import Callable, Sequence
from functools import cache
from itertools import pairwise
from math import log, log1p, prod, sqrt

import numpy as np

from voicear_models.reformulating.candidates import Candidate, Part
from voicear_models.reformulating.scores import TRAITS, Scores, ranking
from voicear_text import MAX_WORDS, Unit
from voicear_text.cohesion import leans_back, points_away
from voicear_text.editing.empty import content_words
from voicear_text.editing.steps import MORE_STEPS
from voicear_text.rules import word_set

SPOKEN_MARKS = ("heading", "bold", "quote", "list", "step", "code", "link", "incomplete", "lead_in")

# Cues in a reply's opening words, in any of its words, and in a unit that it leaves out.
OPENING_CUES = {
    "pronoun": word_set("it it's its they they're them their he she his her him"),
    "demonstrative": word_set("this these those that that's such there here both"),
    "addition": word_set("also another other too again then still same second third instead else either otherwise"),
    "the": word_set("the"),
    "verdict": word_set("yes no"),
}
CUES = {
    "speaker": word_set("i i'm i've i'd my me we"),
    "page": word_set(
        "here link links below above page post answer answers question comment comments website article op"
    ),
    "thread": word_set("mentioned said example case question edit quote picture image video"),
    "announces": word_set("two three four several few couple following first firstly steps ways reasons options"),
    "reason": word_set("because since due so"),
    "limit": word_set("if unless only when but however although"),
    "refers": word_set("this these those"),
}
CONTRASTS = word_set("but however although though unfortunately yet instead actually except unless otherwise")
WARNINGS = word_set("note careful caution beware warning avoid never don't sure aware mind only must risk dangerous")
FLAWS_ANYWHERE = ("pointer", "chatter", "heading", "garbled")
UNKNOWN_TRAIT = 0.1  # From a scorer that has not learned them.
_WORD = re.compile(r"[a-z']+")
_YES_NO = re.compile(r"(?:is|are|was|were|do|does|did|can|could|should|will|would|has|have)\b", re.IGNORECASE)


class Glance:
    """The features of any reply to one answer. What belongs to a unit or a wording is worked out once."""

    def __init__(self, question: str, units: Sequence[Unit], scores: Scores) -> None:
        self.units, self.asked = units, content_words(question)
        self.best = (scores.best / max(scores.best.sum(), 1e-9)).tolist()
        self.summary = np.clip(scores.summary, 1e-3, 1 - 1e-3).tolist()
        self.by_best, self.by_summary = ranking(scores.best), ranking(scores.summary)
        traits = np.full((len(units), len(TRAITS)), UNKNOWN_TRAIT) if scores.traits is None else scores.traits
        self.traits: dict[str, list[float]] = dict(zip(TRAITS, traits.T.tolist(), strict=True))
        if scores.traits is None:
            self.traits["answers"] = self.best
        self.by_answers, self.by_warning = ranking(self.traits["answers"]), ranking(self.traits["warning"])
        self.part: Callable[[Part], dict[str, float]] = cache(self._part)
        self.caveat: Callable[[int], tuple[bool, bool]] = cache(self._caveat)
        self.answer = {
            "log_units": log1p(len(units)) / 3,
            "top_best": max(self.best),
            "top_answers": max(self.traits["answers"]),
            "summary_size": min(sum(self.summary), 8) / 4,
            "asks_yes_no": bool(_YES_NO.match(question)),
            "asks_how": question.lower().startswith("how"),
            "asks_why": question.lower().startswith("why"),
        }

    def _part(self, part: Part) -> dict[str, float]:
        unit, words = self.units[part.unit], _WORD.findall(part.text.lower())
        said, opening, own = set(words), set(words[:8]), " ".join(unit.text[slice(*span)] for span in part.spans)
        return {
            "share": min(1, len(own) / max(1, len(unit.text))),
            "leans": leans_back(part.text),
            "points_away": points_away(part.text),
            "coverage": len(self.asked & content_words(part.text)) / max(1, len(self.asked)),
            "asks": "?" in part.text,
            "colon": ":" in part.text,
            "quotes": '"' in part.text,
            "odd": min(1, 3 * (1 - len(words) / max(1, part.words))),
            "says_more": part.text.endswith(MORE_STEPS),
            "replaced": bool(words) and words[0] not in own.lower(),
            **{f"opens_{name}": not cue.isdisjoint(opening) for name, cue in OPENING_CUES.items()},
            **{name: not cue.isdisjoint(said) for name, cue in CUES.items()},
            **{mark: mark in unit.marks for mark in SPOKEN_MARKS},
        }

    def _caveat(self, index: int) -> tuple[bool, bool]:
        words = _WORD.findall(self.units[index].text.lower())
        return not CONTRASTS.isdisjoint(words[:6]), not WARNINGS.isdisjoint(words)

    def left_out(self, reply: Candidate) -> list[int]:
        """The unspoken units that matter most: the one after the reply, then the likeliest."""
        spoken = reply.indices
        following = [index for index in [spoken[-1] + 1] if index < len(self.units)]
        likeliest = [index for index in self.by_summary[: len(spoken) + 2] if index not in spoken + following]
        return following + likeliest[:1]

    def _of_traits(self, reply: Candidate, parts: list[dict[str, float]]) -> dict[str, float]:
        """A flaw counts by the unit's place: one that leans back is sound behind the unit before it."""
        spoken, traits = reply.indices, self.traits
        answers, dangling, warning = traits["answers"], traits["dangling"], traits["warning"]
        stranded = [index for before, index in pairwise(spoken) if index != before + 1]
        cut_off = [index for index in spoken if index + 1 not in spoken]
        flaws = {name: 1 - prod(1 - traits[name][index] for index in spoken) for name in FLAWS_ANYWHERE}
        opens = dangling[spoken[0]] * (not parts[0]["replaced"])
        jumps = max((dangling[index] for index in stranded), default=0)
        unfinished = max(traits["unfinished"][index] for index in cut_off)
        sound = (1 - opens) * (1 - unfinished) * prod(1 - chance for chance in flaws.values())
        served, following = max(answers[index] for index in spoken), spoken[-1] + 1
        return {
            **{f"has_{name}": chance for name, chance in flaws.items()},
            "opens_dangling": opens,
            "jump_dangling": jumps,
            "left_unfinished": unfinished,
            "sound": sound,
            "log_sound": log(sound + 0.01) / 3,
            "served": served,
            "log_served": log(served + 0.01) / 3,
            "first_served": answers[spoken[0]],
            "any_served": 1 - prod(1 - answers[index] for index in spoken),
            "missed_served": next((answers[index] for index in self.by_answers if index not in spoken), 0),
            "missed_warning": sqrt(next((warning[index] for index in self.by_warning if index not in spoken), 0)),
            "after_warning": sqrt(warning[following]) if following < len(warning) else 0,
            "sound_and_served": sound * served,
        }

    def __call__(self, reply: Candidate) -> dict[str, float]:
        spoken, parts = reply.indices, [self.part(part) for part in reply.parts]
        first, last, count = spoken[0], spoken[-1], len(self.units)
        best, summary = [self.best[index] for index in spoken], [self.summary[index] for index in spoken]
        jumps = [self.part(b) for a, b in pairwise(reply.parts) if b.unit != a.unit + 1]
        words, missed = sum(part.words for part in reply.parts), self.left_out(reply)
        follows = last + 1 < count
        contrast, warning = self.caveat(last + 1) if follows else (False, False)
        return {
            **self.answer,
            **self._of_traits(reply, parts),
            "best": sum(best),
            "log_best": log(sum(best) + 0.01) / 3,
            "first_best": best[0],
            "has_top": self.by_best[0] in spoken,
            "has_second": count > 1 and self.by_best[1] in spoken,
            "summary_share": sum(summary) / sum(self.summary),
            "summary_odds": sum(log(value / (1 - value)) for value in summary) / 4,
            "first_summary": summary[0],
            "least_summary": min(summary),
            "missed_summary": max((self.summary[index] for index in missed), default=0),
            "missed_caveat": max((self.summary[index] for index in missed if any(self.caveat(index))), default=0),
            "before_summary": self.summary[first - 1] if first else 0,
            "after_summary": self.summary[last + 1] if follows else 0,
            "after_contrasts": contrast,
            "after_warns": warning,
            "after_in_block": follows and "block_start" not in self.units[last + 1].marks,
            "after_in_list": follows and "list" in self.units[last + 1].marks,
            "units": len(spoken) / 4,
            "words": words / MAX_WORDS,
            "terse": words < 9,
            "opens_answer": first == 0,
            "opens_block": "block_start" in self.units[first].marks,
            "position": first / count,
            "closes_answer": not follows,
            "jumps": len(jumps) / 2,
            "log_skipped": log1p(last - first + 1 - len(spoken)) / 2,
            "jump_leans": any(part["leans"] for part in jumps),
            "jump_refers": any(part["opens_pronoun"] or part["refers"] or part["opens_addition"] for part in jumps),
            "least_share": min(part["share"] for part in parts),
            "last_announces": parts[-1]["announces"],
            **dict(zip(_named("first", *parts[0]), parts[0].values(), strict=True)),
            **dict(zip(_named("any", *parts[0]), map(max, parts[0].values(), *map(dict.values, parts)), strict=True)),
        }


@cache
def _named(prefix: str, *names: str) -> list[str]:
    return [f"{prefix}_{name}" for name in names]
