"""One language: its built-in folder, under that of the study if there is one."""

import functools
import re
from collections.abc import Callable
from pathlib import Path

from voiceinterview.fileio.inputs import read_text
from voiceinterview.locales import catalog, rules
from voiceinterview.text import unaccented, words

BUILT_IN = Path(__file__).parent
STUDYS_OWN = Path("locales")  # in the working folder, like the settings file
DEFAULT_LANGUAGE = "en"  # of prompts, of a guide that gives no sign of another, and of whatever is not translated
_NEVER = "(?!)"

Say = Callable[..., str]  # gives a phrase from its key and blanks


class Locale:
    def __init__(self, code: str, folders: list[Path]) -> None:
        self.code, self.folders = code, folders
        self.is_default = code == DEFAULT_LANGUAGE
        self.rules = rules.read_rules(self._files(rules.FILE))
        self._catalogs = [catalog.read_catalog(each) for each in self._files(catalog.FILE) if each != catalog.TEMPLATE]
        self.pattern = functools.cache(self._pattern)
        self.listed = functools.cache(self._listed)
        self.stem = functools.lru_cache(20_000)(self._stem)
        same = self.rules.same_words.items()
        self._same = {unaccented(form): unaccented(word) for word, forms in same for form in forms.split()}

    @functools.cached_property
    def name(self) -> str:
        """In the language itself."""
        return self._unicode_data("language_name", self.code).capitalize()

    @functools.cached_property
    def english_name(self) -> str:
        return self._unicode_data("english_name", self.code)

    @functools.cached_property
    def direction(self) -> str:
        return self._unicode_data("text_direction", "ltr")

    @functools.cached_property
    def phrases(self) -> dict[str, str]:
        """Those that this language has."""
        own = {key: text for each in self._catalogs for key, text in each.phrases.items()}
        return catalog.source_phrases() | own if self.is_default else own

    @property
    def translator(self) -> str:
        return next((each.translator for each in reversed(self._catalogs) if each.phrases), "")

    def phrase(self, key: str, **blanks: object) -> str:
        return catalog.filled(self.phrases.get(key) or catalog.source_phrases().get(key, ""), blanks)

    def has(self, pattern: str) -> bool:
        return pattern in self.rules.patterns

    def examples(self, kind: str) -> dict[str, list[str]]:
        """One file for each class, one example a line."""
        found: dict[str, list[str]] = {}
        for file in (file for folder in self.folders for file in sorted(folder.glob(f"{kind}/*.txt"))):
            found.setdefault(file.stem.lower(), []).extend(filter(None, map(str.strip, read_text(file).splitlines())))
        return found

    def without_fillers(self, text: str) -> str:
        return self.pattern("filler").sub("", text)

    def content_words(self, text: str) -> list[str]:
        bare = (self.pattern("attached").sub("", word) for word in words(text))
        return [word for word in bare if word and unaccented(word) not in self.listed("function")]

    def stems(self, text: str) -> set[str]:
        return set(map(self.stem, self.content_words(text)))

    def _stem(self, word: str) -> str:
        word = unaccented(self.pattern("attached").sub("", word))
        return self.pattern("inner-ending").sub("", self.pattern("ending").sub("", self._same.get(word, word)))

    def _pattern(self, name: str) -> re.Pattern[str]:
        """One that the language lacks finds nothing."""
        return re.compile(self.rules.patterns.get(name, _NEVER), re.IGNORECASE)

    def _listed(self, name: str) -> frozenset[str]:
        return frozenset(unaccented(self.rules.words.get(name, "").lower()).split())

    def _files(self, name: str) -> list[Path]:
        return [folder / name for folder in self.folders if (folder / name).is_file()]

    def _unicode_data(self, fact: str, otherwise: str) -> str:
        import babel

        return str(getattr(babel.Locale(self.code), fact)) if babel.localedata.exists(self.code) else otherwise


def locale_for(language: str = DEFAULT_LANGUAGE) -> Locale:
    """One with no folder has no rules, and English wording."""
    return _locale(language, STUDYS_OWN.absolute())


def all_locales() -> list[Locale]:
    return [locale_for(code) for code in _folders(STUDYS_OWN.absolute())]


@functools.lru_cache(256)
def _locale(code: str, own: Path) -> Locale:
    return _loaded(code, *_folders(own).get(code, ()))


@functools.cache
def _loaded(code: str, *folders: Path) -> Locale:
    return Locale(code, list(folders))


@functools.cache
def _folders(own: Path) -> dict[str, list[Path]]:
    found: dict[str, list[Path]] = {DEFAULT_LANGUAGE: []}
    for folder in (each for root in dict.fromkeys((BUILT_IN, own)) for each in sorted(root.glob("*/"))):
        if (folder / catalog.FILE).is_file() or (folder / rules.FILE).is_file():
            found.setdefault(folder.name.lower(), []).append(folder)
    return found
