"""Whether this computer is ready for an interview."""

import functools
import time
from collections.abc import Callable, Iterator
from contextlib import aclosing, closing

from voiceinterview.errors import UserError
from voiceinterview.locales import locale_for
from voiceinterview.models.catalog import cache_folder
from voiceinterview.models.choose import model_name, profile_of
from voiceinterview.models.tiers import explain_choice
from voiceinterview.models.weights import NotDownloaded, asking, no_downloads
from voiceinterview.records import erasure, gate
from voiceinterview.records.holdings import Holdings
from voiceinterview.simulation.background import run_blocking
from voiceinterview.study.engines import accurate_ear_for, ear_for, model_for, screener_for, voice_for
from voiceinterview.study.languages import safeguards_line
from voiceinterview.study.planning import Planning
from voiceinterview.study.settings import Settings
from voiceinterview.text import listed
from voiceinterview.voice.audio import RATE
from voiceinterview.voice.devices import SILENT_HELP, DeviceLoudspeaker, DeviceMicrophone, microphones


class Checkup(Planning):
    def doctor(self, download: bool = False) -> Iterator[dict[str, str]]:
        """Yields each `check` of a folder, device or engine, with its `status` and `detail`."""
        settings = self.settings
        language = functools.cache(lambda: self.protocol().language)
        checks: dict[str, Callable[[], str]] = {
            "folders": self._folders,
            "data": self._data,
            "microphone": lambda: _microphone(settings),
            "loudspeaker": _loudspeaker,
            "voice": lambda: _voice(settings, language()),
            "hearing": lambda: ear_for(settings, language()).transcriber.name,
            "second pass": lambda: accurate_ear_for(settings, language()).transcriber.name,
            "screening": lambda: screener_for(language()).name,
            "safeguards": self._safeguards,
            "model": lambda: _model(settings),
        }
        for name, check in checks.items():
            try:
                with no_downloads(not download), asking(lambda _: None):  # `download` is the answer
                    status, detail = "ok", check()
            except NotDownloaded as missing:
                status, detail = "pending", f"{missing} It downloads at first use, or now with --download."
            except UserError as error:
                status, detail = "problem", str(error)
            yield {"check": name, "status": status, "detail": detail}

    def _safeguards(self) -> str:
        model = model_name(self.settings.model), profile_of(self.settings.model)
        return " ".join(safeguards_line(locale_for(language), *model) for language in self._plans())

    def _folders(self) -> str:
        self._store.check_writable()
        self._store.check_room_for_audio()
        return f"interviews in {self.folder.resolve()}, models in {cache_folder()}"

    def _data(self) -> str:
        self._finish_erasing(by_content=True)
        if deeper := sorted(filter(Holdings(self.folder).logs_of, self._store.erased())):
            erasure.erase(self._store, deeper)
        summaries, problems = self._store.summaries()
        for summary in summaries:
            try:
                gate.check(self._store, summary.id)
            except UserError as error:
                problems.append(str(error))
        if strays := sorted(map(str, Holdings(self.folder).unaccounted(each.id for each in summaries))):
            problems.append(f"Not accounted for, and perhaps holding people's words: {listed(strays)}.")
        if problems:
            raise UserError(" ".join(problems))
        return f"interviews: {len(summaries)}, and nothing else"


def _microphone(settings: Settings) -> str:
    available = ", ".join(f"{index} {name}" for index, name in microphones().items())
    with closing(DeviceMicrophone(settings.microphone)) as microphone:
        if not run_blocking(_gives_sound(microphone)):
            raise UserError(f"{SILENT_HELP} Microphones: {available}")
        return f"{microphone.name} at {microphone.rate} Hz. Microphones: {available}"


async def _gives_sound(microphone: DeviceMicrophone) -> bool:
    samples = 0
    async with aclosing(microphone.listen()) as blocks:
        async for block in blocks:
            samples += len(block)
            if block.any() or samples > 2 * RATE:
                break
    return bool(block.any())


def _model(settings: Settings) -> str:
    model = model_for(settings)
    return " ".join([explain_choice() if settings.model == "local" else model.name, *model.warnings])


def _loudspeaker() -> str:
    with closing(DeviceLoudspeaker()) as loudspeaker:
        return f"{loudspeaker.name} at {loudspeaker.rate} Hz"


def _voice(settings: Settings, language: str) -> str:
    voice = voice_for(settings, language)
    began = time.monotonic()
    voice.render(locale_for(language).phrase("go-on"))
    return " ".join([f"{voice.name}; a sentence takes {time.monotonic() - began:.1f} s.", *voice.warnings])
