"""The local models: which are here, and which a study needs."""

from collections.abc import Iterable
from typing import Any

from voiceinterview.errors import PROGRAM, UserError
from voiceinterview.models import weights
from voiceinterview.models.catalog import Weights, download_size, known_weights, piper_weights
from voiceinterview.models.tiers import TIERS
from voiceinterview.protocol.translating import languages_of
from voiceinterview.study.base import several
from voiceinterview.study.engines import screener_for, screening_weights, weights_for
from voiceinterview.study.planning import Planning
from voiceinterview.text import suggestion
from voiceinterview.voice.stt.choose import hearing_weights, second_pass_for


class Downloads(Planning):
    def models(self, typed: bool = False) -> list[dict[str, Any]]:
        """Each local model's `name`, `job` and `download` size, whether it `is_here`, and its `bytes` on disk.

        `is_needed` says that the study's interviews use it, if they are spoken or else if they are `typed`.
        """
        needed = self._needed(typed)
        return [
            {
                "name": each.name,
                "job": each.job,
                "download": download_size(each),
                "is_here": each.is_cached,
                "is_needed": each in needed,
                "bytes": sum(file.stat().st_size for own in weights.leftovers(each) for file in own.rglob("*")),
            }
            for each in dict.fromkeys([*needed, *known_weights()])
        ]

    def fetch_models(self, names: str | Iterable[str] = (), *, typed: bool = False) -> list[str]:
        """Download those named, or else all that the study's interviews need to run offline. Lists those now here."""
        named = list(map(_named, several(names)))
        weights.agree_to(wanted := named or self._needed(typed))
        for each in wanted:
            try:
                weights.fetch(each)
            except UserError as error:
                self.researcher.fell_short(str(error))
        if not named and all(own.is_cached for each in self._languages() for own in screening_weights(each)):
            self.researcher.note("Preparing the screening. The first time, this takes a minute or two.")
            for language in self._languages():
                screener_for(language)
        return [each.name for each in wanted if each.is_cached]

    def remove_models(self, names: str | Iterable[str]) -> None:
        """Delete local models. One that is needed again is downloaded again."""
        named = list(map(_named, several(names)))
        if absent := next((each for each in named if not weights.leftovers(each)), None):
            raise UserError(f"{absent.name} is not downloaded.")
        for each in named:
            weights.remove(each)

    def _languages(self) -> list[str]:
        return list(self.settings.language or languages_of(self._whole())[:1])

    def _needed(self, typed: bool) -> list[Weights]:
        settings, needed = self.settings, list[Weights | None]()
        for language in self._languages():
            needed += weights_for(settings, language, hears=not typed, speaks=not typed)
            if not typed and (again := second_pass_for(settings.second_pass, settings.stt, language)):
                needed.append(hearing_weights(*again))
            settings = settings.model_copy(update={"voice": None})  # one that is named is for the first language
        return list(dict.fromkeys(filter(None, needed)))


def _named(name: str) -> Weights:
    """Also by the names that the settings use."""
    known = {each.name.lower(): each for each in known_weights()} | {key: each.weights for key, each in TIERS.items()}
    known |= {key.removesuffix("-ctranslate2").removesuffix("-tdt-0.6b-v3"): each for key, each in known.items()}
    if name.startswith("piper-"):
        return piper_weights(name.removeprefix("piper-"))
    if not (found := known.get(name.lower())):
        raise UserError(f"There is no model {name!r}{suggestion(name, known)}. `{PROGRAM} models` lists them.")
    return found
