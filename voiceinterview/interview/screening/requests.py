"""Recognizes, by their wording, what a person asks of the interviewer. English only.

A command is the whole reply, and can mean nothing else. Any other request is only a nomination: a whole clause at the
edge of the reply, so "I had to skip school" is not one, but "I hate my job, I want to quit" is.
"""

import re

from voiceinterview.interview.events import Reading
from voiceinterview.interview.lexicon import content_words
from voiceinterview.text import sentences, words

_LEAD = (
    r"(?:(?:um+|uh+|oh|well|so|ok|okay|yeah|yes|no|sorry|i'm sorry|please|actually|hey|look|listen|now|and|but|just"
    r"|honestly|maybe|wait|excuse me|you know|i think|i guess|you know what|alright|all right) )*"
)
_TAIL = (
    r"(?: (?:please|thanks|thank you|now|right now|for now|here|there|then|today|for today|for me|again|instead|ok|okay"
    r"|one more time|if that's (?:ok|okay|alright|all right)|if you don't mind|if i may|if we (?:can|could)|dear"
    r"|honey))*"
)
_WOULD = (
    r"(?:(?:can|could|may|shall|will|would) (?:we|you|i)(?: mind(?: if (?:we|i))?)?|let's|let me|do you mind if (?:we"
    r"|i)"
    r"|(?:i|we)(?:'d| would)? (?:really )?(?:like|want|need|prefer|have|am ready|got) to|i'd rather|i wanna|i gotta"
    r"|i'm (?:going|ready) to|i'm gonna|i'll|we should|is it (?:ok|okay|alright|all right) (?:if (?:we|i)|to))"
    r"(?: (?:please|just|maybe|possibly))* "
)
_IT = r"(?:it|that|this|(?:the|that|this|your) (?:last |whole )?(?:question|one|part|bit))"
_INTERVIEW = r"(?:it|this|(?:the|this) (?:whole )?(?:interview|recording|conversation|thing))"
_A_WHILE = (
    r"(?:a |an )?(?:(?:little|quick|short|few|couple(?: of)?|five|ten) )*(?:minutes?|moment|second|sec|bit|while)"
)

# (what needs a "could you" or must stand alone, what is a request by itself)
_FORMS: dict[Reading, tuple[str, str]] = {
    "rephrase": (
        rf"(?:rephrase|reword|explain|clarify|simplify)(?: {_IT}| what you mean)?|be more specific"
        rf"|(?:say|put|ask|word|phrase) {_IT} (?:in )?(?:another way|a different way|differently|other words"
        rf"|more simply"
        r"|(?:simpler|plainer|different) (?:words|terms)|plain english)",
        rf"what (?:exactly )?do you mean(?: by(?: \w+){{1,4}}| exactly)?|what does {_IT} mean"
        rf"|i (?:don't|do not|didn't) (?:quite |really )?(?:understand|follow|get) (?:the|this|that|your) question"
        r"|(?:i'm not sure|i don't (?:know|understand|get)) what you(?:'re| are)? (?:mean|asking)(?: by that| me)?",
    ),
    "repeat": (
        rf"repeat(?:ing)?(?: {_IT}| yourself)?|(?:say|saying|ask|read|hear)(?: me)?(?: {_IT})? (?:again|one more time)"
        r"|come again|pardon(?: me)?",
        rf"i (?:didn't|did not|couldn't) (?:quite )?(?:catch|hear) (?:{_IT}|you|what you said)|i beg your pardon"
        r"|what was (?:the|your) question|what did you (?:just )?(?:say|ask)",
    ),
    "skip": (
        rf"skip(?:ping|ped)?(?: over)?(?: {_IT})?|pass(?: on {_IT})?|next(?: one| question)?"
        r"|(?:move|moving|moved|go|skip)(?: on| ahead)? to (?:the next(?: one| question| topic)?|something else"
        r"|another (?:one|question|topic))|ask (?:me )?(?:something else|another question|the next one)"
        r"|(?<!need to )(?<!have to )(?<!got to )mov(?:e|ing) on",  # what they must do is about their life
        r"(?:on to the )?next question",
    ),
    "pause": (
        rf"pause(?: {_INTERVIEW})?(?: for {_A_WHILE})?|(?:take|have|taking) (?:a (?:\w+ ){{0,2}}(?:break|breather)"
        rf"|five)"
        rf"|(?:stop|break|rest|step away) for {_A_WHILE}|(?:continue|finish|pick (?:this|it) up)(?: this)? (?:later"
        rf"|tomorrow)",
        r"i (?:need|want|could use|would like) a (?:\w+ )?(?:break|breather)|i'd like a (?:\w+ )?break",
    ),
    "stop": (
        rf"(?:stop|quit|end)(?: {_INTERVIEW})?|call it (?:a day|quits)|be done|withdraw",
        r"i (?:don't|do not) want to (?:continue|do (?:this|the) interview(?: any ?more)?|do this any ?more"
        r"|answer any more questions)|no more questions|i'm done with (?:this|the|these) (?:interview|questions)",
    ),
}
_CLAUSES = {
    reading: (
        re.compile(rf"{_LEAD}(?:{_WOULD}(?:{verb})|{alone}){_TAIL}"),
        re.compile(rf"{_LEAD}(?:{verb}){_TAIL}"),
    )
    for reading, (verb, alone) in _FORMS.items()
}
_WHOLE_REPLIES: dict[Reading, re.Pattern[str]] = {
    "rephrase": re.compile(rf"{_LEAD}i (?:don't|do not) (?:quite |really )?(?:understand|follow|get it){_TAIL}"),
    "repeat": re.compile(rf"huh|{_LEAD}(?:what|what was that|one more time){_TAIL}"),
}
_COURTESY = r"(?:(?:um+|uh+|oh|ok|okay|yes|yeah|no|sorry|please|just|wait|now|alright|all right) )*"
_LET_US = r"(?:(?:(?:can|could|shall) we|let's)(?: please| just)* )?"
_THE_INTERVIEW = r"(?:the|this) (?:interview|recording)"
# (what is a command alone or after "can we", what is one after any "I'd like to")
_COMMAND_FORMS: dict[Reading, tuple[str, str]] = {
    "stop": ("stop(?: it| this)?", rf"(?:stop|end|quit) {_THE_INTERVIEW}"),
    "pause": ("pause|take a (?:short |quick |little )?break", rf"pause {_THE_INTERVIEW}"),
    "skip": (
        rf"skip(?: {_IT})?|pass|next|move on",
        r"skip (?:this|that|the) (?:question|one)|(?:(?:go|move)(?: on)? to the )?next (?:one|question)",
    ),
}
_COMMANDS = {
    reading: re.compile(rf"(?:{_COURTESY}(?:{_LET_US}(?:{bare})|(?:{_WOULD})?(?:{explicit})){_TAIL} ?){{1,4}}")
    for reading, (bare, explicit) in _COMMAND_FORMS.items()
}
_HUMAN = re.compile(
    r"\b(?:are you|you're not|you are not|is this|am i (?:\w+ )?(?:talking|speaking|chatting) (?:to|with)|is there)"
    r"(?: (?:a|an|some|really|actually|just|even|like|kind of|sort of))* "
    r"(?:(?:real|live|actual) (?:person|human|woman|man|lady)|human|person|robot|bot|machine|computer|ai|a i"
    r"|recording|real(?=$| or))(?: being| program)?(?=$| or\b| are\b| on\b| there\b| right\b| i'm\b| talking\b| then\b)"
)
_TALK = (
    # One can go into a trade as well as a subject, so only what can be told counts after that.
    r"(?:(?:go|get)(?:t?ing)? into(?= (?:that|it|this|those|any|all|why|how|what|(?:the )?(?:details?|specifics))\b)"
    r"|talk(?:ing)? about|discuss(?:ing)?|answer(?:ing)?|shar(?:e|ing)|revisit|relive"
    r"|dig into|rehash|go over|speak (?:of|about|on)|dwell on|bring up|elaborate(?: on)?|comment(?: on)?|disclose)"
)
_UNWILLING = (
    r"\b(?:i(?:'d| would)? (?:\w+ )?(?:rather|prefer|sooner)(?: we)?(?: to)? (?:not|didn't)(?: to)?"
    r"|i (?:\w+ )?(?:don't|do not) (?:\w+ )?(?:want to|wanna|care to|wish to|feel like|feel comfortable)"
    r"|i(?:'m| am) (?:\w+ )?not (?:\w+ )?(?:comfortable|going to|gonna|ready to|willing to)|i won't|i refuse to"
    r"|i(?:'d| would) (?:just )?as soon not|i (?:don't|do not) feel right|i ain't (?:gonna|going to)|^not gonna"
    r"|i'd appreciate it if (?:you|we) didn't|(?:let's|can we|could we) (?:please )?not|i can't(?= talk about))"
)
_REFUSAL = re.compile(
    rf"{_UNWILLING}(?: {_TALK}(?P<subject>.*)"
    rf"| (?:say|go there|tell(?:ing)? you)(?: that| why| who| how much| more)?{_TAIL}$)"
    rf"|\bi(?:'d| would) (?:\w+ )?(?:rather|prefer) not(?: to)?{_TAIL}$"
    r"|\b(?:don't|do not|stop) ask(?:ing)?(?: me)? about(?P<asked>.*)"
    r"|\b(?:none of your (?:\w+ )?|^mind your (?:own )?)business\b|^no comment\b"
    r"|\bi (?:\w+ ){0,2}decline to (?:answer|say)"
    r"|\b(?:is not|isn't|'s not|aren't) up for discussion\b"
    rf"|^{_LEAD}(?:that's|that is|it's|this is) (?:a (?:bit|little) |kind of |rather )?(?:too )?(?:private|personal"
    rf"|off limits)(?: i'm afraid| sorry)?{_TAIL}$"
    r"|\bi(?:'d| would|'ll| will) (?:rather |like to |prefer to )?keep (?:that|this|it) (?:private|to myself)"
    r"|\b(?:can|could) we (?:please )?(?:change the subject|talk about something else)"
)
_REPORTED = re.compile(
    r"\b(?:said|says|told \w+|tells? (?:him|her|them|me)|asked|asks|yelled|shouted|screamed|thought|was like"
    r"|kept \w+ing)\b"
)
_NOT_A_SUBJECT = frozenset(
    ("question", "topic", "subject", "today", "detail", "details", "anymore", "stranger", "part")
)
BARE_COMMAND_WORDS = 8
LONGEST_COMMAND_WORDS = 12


def _plain(text: str) -> str:
    return " ".join(words(text))


def _direct_sentences(text: str) -> list[str]:
    """Without what the person is quoting: "I told him, I want to stop" asks nothing of us."""
    unquoted = re.sub(r'(?<=\w)[,:]? ["“][^"”]*["”]', "", text)
    return [_REPORTED.split(sentence.lower())[0] for sentence in sentences(unquoted)]


def command_in(text: str) -> Reading | None:
    if len(words(text)) > LONGEST_COMMAND_WORDS:
        return None
    if command := next((reading for reading, form in _COMMANDS.items() if form.fullmatch(_plain(text))), None):
        return command
    request = request_in(text)
    if request == "refusal":  # "I won't go into that", but not "I won't go into teaching"
        return None if refused_subject(text) else request
    return request if request in ("repeat", "rephrase", "human") else None  # a wrong one loses nothing


def request_in(text: str) -> Reading | None:
    direct = _direct_sentences(text)
    clauses = [_plain(clause) for sentence in direct for clause in re.split(r"[,;—]| - ", sentence) if words(clause)]
    is_brief = len(words(text)) <= BARE_COMMAND_WORDS
    at_the_edge = [*map(_plain, direct[-1:]), *(clauses if len(words(text)) <= 25 else clauses[-1:])]
    if any(_HUMAN.search(_plain(sentence)) for sentence in [*direct[:1], *direct[-2:]]):
        return "human"
    found = {reading for reading, pattern in _WHOLE_REPLIES.items() if pattern.fullmatch(_plain(text))}
    for reading, (polite, bare) in _CLAUSES.items():
        if any(polite.fullmatch(clause) for clause in at_the_edge):
            found.add(reading)
        if is_brief and any(bare.fullmatch(clause) for clause in [_plain(text), *map(_plain, direct)]):
            found.add(reading)
    if any(_REFUSAL.search(part) for part in [*map(_plain, direct), *clauses]):
        found.add("refusal")
    by_precedence: tuple[Reading, ...] = ("pause", "stop", "refusal", "skip", "rephrase", "repeat")
    return next((reading for reading in by_precedence if reading in found), None)


def refused_subject(text: str) -> str:
    """What a refusal names, as "divorce" in "I won't talk about my divorce"; empty for "that"."""
    for sentence in _direct_sentences(text):
        for clause in re.split(r"[,;—]| (?:but|because|if|so|with) ", sentence):
            if found := _REFUSAL.search(_plain(clause)):
                named = content_words(found["subject"] or found["asked"] or "")
                return " ".join([word for word in named if word not in _NOT_A_SUBJECT][:3])
    return ""


def choice_after_support(text: str) -> Reading | None:
    """The person was offered a break, moving on or ending, so single words are enough here."""
    plain = _plain(text)
    if re.search(r"\b(?:not|don't|can't|cannot)\b", plain):
        return None
    choices: dict[Reading, str] = {
        "pause": r"break|pause|rest",
        "skip": r"skip|next|(?:go|move|carry) on|continue|keep going",
        "stop": r"end|stop|finish|quit",
    }
    return next((choice for choice, pattern in choices.items() if re.search(rf"\b(?:{pattern})\b", plain)), None)
