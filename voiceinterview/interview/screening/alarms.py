"""Plain words of a crisis or a bereavement."""

from voiceinterview.locales import Locale
from voiceinterview.text import plain

LOOK_BACK = 40  # characters, for a denial


def tells_of_crisis(text: str, locale: Locale) -> bool:
    said, denied = plain(text), locale.pattern("crisis-denied")
    starts = (hit.start() for hit in locale.pattern("crisis").finditer(said))
    return any(not denied.search(said[max(0, start - LOOK_BACK) : start]) for start in starts)


def tells_of_loss(text: str, locale: Locale) -> bool:
    return bool(locale.pattern("loss").search(plain(text)))
