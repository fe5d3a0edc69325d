"""`voiceinterview doctor`"""

import asyncio
import sys
import time
from collections.abc import Callable
from contextlib import aclosing, closing
from typing import Any

import click

from voiceinterview.cli.engines import ear_for, model_for, screener_for, voice_for
from voiceinterview.cli.output import json_option, print_json
from voiceinterview.cli.settings import HEARING, SPEAKING, THINKING, Settings, load_settings, setting_options
from voiceinterview.errors import UserError
from voiceinterview.models.weights import NotDownloaded, cache_folder, no_downloads
from voiceinterview.records.store import Store
from voiceinterview.voice.audio import RATE
from voiceinterview.voice.devices import SILENT_HELP, DeviceLoudspeaker, DeviceMicrophone, microphones

TEST_SENTENCE = "The weather is fine today."


@click.command()
@click.option("--download", is_flag=True, help="Fetch any missing weights now, to work offline later.")
@json_option
@setting_options(*THINKING, *HEARING, *SPEAKING, "microphone")
def doctor_command(download: bool, as_json: bool, **flags: Any) -> None:
    settings = load_settings(flags)
    results = []
    with no_downloads(not download):
        for name, check in CHECKS.items():
            try:
                status, detail = "ok", check(settings)
            except NotDownloaded as missing:
                status, detail = "pending", f"{missing} It downloads at first use, or now with --download."
            except UserError as error:
                status, detail = "problem", str(error)
            results.append({"check": name, "status": status, "detail": detail})
            if not as_json:
                click.echo(f"{status:<9}{name:<13}{detail}")
    if as_json:
        print_json(results)
    if any(result["status"] == "problem" for result in results):
        sys.exit(1)


def _folders(_: Settings) -> str:
    store = Store()
    store.check_writable()
    store.check_room_for_audio()
    return f"interviews in {store.folder.resolve()}, models in {cache_folder()}"


def _microphone(settings: Settings) -> str:
    available = ", ".join(f"{index} {name}" for index, name in microphones().items())
    with closing(DeviceMicrophone(settings.microphone)) as microphone:
        if not asyncio.run(_gives_sound(microphone)):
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


def _loudspeaker(_: Settings) -> str:
    with closing(DeviceLoudspeaker()) as loudspeaker:
        return f"{loudspeaker.name} at {loudspeaker.rate} Hz"


def _voice(settings: Settings) -> str:
    voice = voice_for(settings, "en")
    began = time.monotonic()
    voice.render(TEST_SENTENCE)
    return f"{voice.name}; a sentence takes {time.monotonic() - began:.1f} s"


CHECKS: dict[str, Callable[[Settings], str]] = {
    "folders": _folders,
    "microphone": _microphone,
    "loudspeaker": _loudspeaker,
    "voice": _voice,
    "hearing": lambda settings: ear_for(settings, "en").transcriber.name,
    "screening": lambda _: screener_for("local", "en").name,
    "model": lambda settings: model_for(settings).name,
}
