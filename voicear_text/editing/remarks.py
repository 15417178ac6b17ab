"""The words in which a writer speaks to the thread: "as Sam said", "to add to Kim's answer", "see the link"."""

import re

_NAME = r"(?-i:[A-Z][\w-]+(?: [A-Z]\w*\.?)?|[a-z]+\d+)"
_POST = r"(?:answers?|posters?|comment\w*|repl(?:y|ies)|responses?)"
_POSTERS = (
    r"(?:(?:some|many|several|most|a few|all)(?: of)? )?(?:the )?(?:others|people|(?:every|some)(?:one|body)(?: else)?"
    rf"|OP|(?:[\w-]+'s|other|another|previous|accepted|existing|one|an?) {_POST}|(?:some|many)(?= have))"
)
# "As research suggests" hedges, and "as it says" quotes.
_HANDLE = (
    r"(?!(?:it|this|that|they|s?he|we|one|is|research|evidence|stud\w+|data|experience|history|legends?|science"
    r"|theory|tradition|rumou?rs?|myths?|reports?|some|many)\b)"
    rf"(?:{_NAME}|\w+(?= (?:\w+ ){{0,2}}?(?:said|says|mention|point|suggest|note)))"
)
_SAID = (
    r"(?:said|says?|mention(?:n?ed|s)?|note[ds]?|state[ds]?|point(?:ed|s)? out|comment(?:ed|s)|answered|indicate[ds]"
    r"|wrote)"
)
_TOLD = rf"(?:{_SAID}|suggest(?:ed|s)?|explain(?:ed|s)|described|observed|alluded to|guessed|suspect(?:ed)?)"
_PAGE = r"(?:answers?|comments?|question|post|link|image|picture|screenshot|diagram|figure|video)"
_WHERE = (
    r"(?: (?:above|below|earlier|before|here|already|elsewhere|previously|yourself|by \w+(?: \w+)?(?:'s answer)?"
    rf"|(?:in|on) (?:[\w']+ ){{0,2}}{_PAGE}|in (?:this|that) (?:\w+ )?(?:page|article|paper|thread)))"
)
_HAS = r"(?:'ve)?(?: (?:has|have|had|was|is))?(?: (?:already|also|correctly|rightly|previously|just))?(?: been)?"
_AS_SAID = (
    rf"(?:just )?(?:as|like)(?:(?: (?:{_POSTERS}|you|I|{_HANDLE})){_HAS} {_TOLD}{_WHERE}{{0,2}}"
    rf"|{_HAS} (?:(?!say){_SAID}{_WHERE}{{0,2}}"
    rf"|(?:shown|seen|described|explained|discussed|detailed|outlined|suggested|you can see){_WHERE}{{1,2}}"
    rf"|you can see|(?:in|per) (?:[\w']+ ){{1,2}}{_POST}))"
)
_OTHER_ANSWER = (
    r"(?:(?:what|everything)(?:'s)? [^,.]{1,30} (?:said|wrote|mentioned)"
    rf"|[^,.]{{0,40}}\b{_POST}(?: (?:above|here|given|already))*|{_NAME}'s (?:idea|point|suggestion))"
)
_ADDING = (
    r"(?:(?:just |I(?:'d| would) (?:just )?like |I (?:just )?want(?:ed)? )?to (?:add|expand|build|elaborate|follow up)"
    r"(?: on)?|adding|in addition|further|expanding|building|elaborating|following (?:on|up)) (?:to|on|onto|upon|from)"
    r"|(?:to )?(?:complement|supplement)(?:ing)?"
)
_TO_THE_QUESTION = (
    r"(?:now,? )?(?:to (?:\w+ly )?(?:answer|address)|answering|in answer to|(?:getting |going |coming )?back to) "
    r"(?:your|the|this|OP's) (?:\w+ )?questions?(?: directly| though)?"
    r"(?![,:] (?:you|we|I|one)(?:'d| would)?(?: \w+)? (?:need|have to|must|should))"
)
_FILLER = (
    r"well|okay|ok|oh|ah|hmm+|hey|anyway|honestly|frankly|to be honest|for what it's worth|FWIW|by the way|BTW"
    r"|incidentally|again|for the record|for your information|at the end of the day|in any case|that being said"
    r"|with that said|all that said|long story short|(?:as|on) an? (?:side ?note|aside|note)|on another note"
    r"|(?:here's |just )?my (?:two|2) cents|to be clear|to clarify|(?:good|great|interesting) question"
)
_BUT = (
    r"I(?:'m| am) surprised (?:that )?(?:no one|nobody)(?:'s| has)? mentioned (?:it|this)(?: yet)?"
    r"|I know (?:this|it)(?: is|'s) an old (?:question|post|thread)|(?:I'm )?(?:a bit )?late to the party"
    r"|I know this (?:isn't|is not) (?:the answer|what) you want(?:ed)? to hear"
    r"|(?:there are )?(?:some |many |lots of )?(?:good|great|excellent) answers(?: here| already)*"
)
_CLAUSE = r"(?:(?:it|there|this|they|you|I|we|if)\b)"
OPENER = re.compile(
    rf"(?:(?:I agree with (?:{_NAME}(?: in (?:the )?comments?)?|the other answers)(?=:|, (?:it|you|the|there)\b)"
    rf"|{_AS_SAID}|(?:{_ADDING}) {_OTHER_ANSWER}|{_TO_THE_QUESTION}|{_FILLER})[,:]"
    rf"|(?:{_BUT}),? but,?"
    rf"|(?=like|as (?!you|I ))(?:{_AS_SAID})(?= {_CLAUSE}|(?<!mentioned)(?<!described) (?:the|an?) [^,]*$)"
    r"|(?:the (?:TL;? ?DR:?|short answer|bottom line)) is(?: that|[,:])"
    r"|(?:I(?:'d| would) (?:just |also )?(?:like to )?|I (?:just )?want(?:ed)? to )(?:add|point out|mention) that"
    rf"(?= {_CLAUSE}| the )) (?=\S+ \S)",
    re.IGNORECASE,
)

_LINK = (
    r"(?:(?:this|these|the|the following|the linked|my|[\w-]+'s) (?:\w+ )?(?:links?|pages?|posts?|articles?|videos?"
    r"|answers?|questions?|threads?|pictures?|images?|papers?|screenshots?|diagrams?|map)|here|below|above|link"
    r"|a website)"
)
_MORE = r"(?:\w+ ){0,2}(?:details?|information|info|more|examples?|reference|explanation|overview|discussion)"
_SEE = (
    r"(?:(?:please|you can|also) )?(?:see|read|check(?: out)?|(?:have|take) a look at|refer to|click)"
    rf"(?: also| more| for example,?)? {_LINK}(?: (?:above|below|here))?(?: for {_MORE})?"
)
_HOPE = (
    r"(?:and |but )?(?:I )?hope (?:that )?(?:this|that|it) (?:will |was |is )?(?:helps?|helped|helpful|makes sense)"
    r"(?: you| someone| somebody)?"
)
# Without a comma, "as Sam said" may say how: "do it as Sam said", "the same as Sam said".
CLOSER = re.compile(
    rf"(?:[,;] (?:{_AS_SAID}|{_SEE}|{_HOPE}|(?:source|link)(?: here)?)"
    rf"| (?=(?:as|like) .{{0,40}}\b(?:mention|noted|point|above|below|here|answer|question|can see))"
    rf"{_AS_SAID})(?=[.!]?$)",
    re.IGNORECASE,
)
INNER = re.compile(rf"(?:,|(?<= but)|(?<= and)|(?<= because)) (?:{_AS_SAID}|{_TO_THE_QUESTION}),(?= )", re.IGNORECASE)
SENTENCE = re.compile(
    rf"(?:{_SEE}|(?:for {_MORE}|more (?:details?|information|info))(?: (?:can be found|is|are))?[,:]? (?:{_SEE}|here)"
    r"|here(?:'s| is) (?:a|an|the) (?:\w+ )?(?:link|source|picture|screenshot|video|article)"
    r"(?: (?:on|about) (?:it|this|that|the (?:topic|subject)))?"
    rf"|(?:that's a |this is a )?(?:good|great|interesting) question|{_HOPE}|sources?|links?"
    r"|(?:just )?my (?:two|2) cents|let me (?:try to )?(?:explain|elaborate)|sorry for (?:my|the) (?:\w+ )?English"
    r")[.!]*",
    re.IGNORECASE,
)
