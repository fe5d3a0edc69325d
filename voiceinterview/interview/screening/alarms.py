"""Plain English words of a crisis or a bereavement."""

import re

from voiceinterview.text import words

_ABUSER = (
    r"(?:he|she|they|my (?:\w+ )?(?:husband|wife|partner|boyfriend|girlfriend|ex|son|daughter|father|dad|stepdad"
    r"|caregiver))"
)
_CRISIS = re.compile(
    r"\b(?:(?<!nearly )(?<!almost )kill(?:ing)? myself(?! (?:laughing|working|trying|to|for|over|at|with work))"
    r"|(?:end|ending|take|taking) my (?:own )?life(?! (?:back|in|into|story|savings|insurance|seriously|as))"
    r"|end(?:ing)? it all"
    r"|(?:i'm|i am|i feel|i've been|i have been|feeling) (?:\w+ )?suicidal|(?:have|having|get) suicidal thoughts"
    r"|i(?:'m| am|'ve| have)?(?: \w+){0,2} (?:think|thinking|considering) (?:\w+ )?(?:about |of )?suicide"
    r"|(?:want to|wanna|urge to|going to|about|of) (?:hurt|harm|cut)(?:t?ing)? myself|been (?:hurting|harming"
    r"|cutting) myself"
    r"|i (?:\w+ )?(?:want to|wanna) (?:die|be dead)(?! (?:of|at|in|with|laughing|peacefully|knowing|happy|old))"
    r"|wish i (?:was|were) dead|better off (?:dead|without me)|(?:don't|do not) want to (?:be alive|live any ?more"
    r"|wake up any ?more)"
    r"|(?:no|(?:don't|do not|can't|cannot|no longer)(?: \w+)? see (?:the|any|much|a)) (?:point|reason) (?:in|of"
    r"|to) (?:going on|go on|living|live|being alive"
    r"|carrying on)(?! (?:a|an|the|in|with|to|there|here|vacation|about)\b)"
    rf"|{_ABUSER} (?:\w+ )?(?:hits|beats|chokes|strangles|threatens) (?:me|us|the kids)(?! (?:at|to|up for|in|hard"
    rf"|every time we)\b)"
    r"|(?:afraid|scared|fear) for my life(?! (?:back|then|when))|(?:i'm|i am|i don't feel) (?:not )safe (?:at home"
    r"|here))\b"
)
_DENIED = re.compile(r"\b(?:never|not|don't|wouldn't|no longer)(?: \w+){0,3} $")
_LOSS = re.compile(
    r"\b(?:my|our) (?:\w+ ){1,3}(?:died|passed away|was killed)\b|\blost my (?:\w+ )?(?:wife|husband|mother|father"
    r"|mom|dad|son|daughter|baby|brother|sister)\b"
)


def tells_of_crisis(text: str) -> bool:
    plain = " ".join(words(text))
    return any(not _DENIED.search(plain[max(0, hit.start() - 40) : hit.start()]) for hit in _CRISIS.finditer(plain))


def tells_of_loss(text: str) -> bool:
    return bool(_LOSS.search(" ".join(words(text))))
