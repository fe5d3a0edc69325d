"""`voiceinterview transcribe`"""

import asyncio
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

from voiceinterview.cli.engines import ear_for
from voiceinterview.cli.output import json_option, print_json
from voiceinterview.cli.settings import HEARING, Settings, load_settings, setting_options
from voiceinterview.errors import UserError
from voiceinterview.interview.events import Corrected
from voiceinterview.records import consent
from voiceinterview.records.record import audio_of
from voiceinterview.records.store import Store
from voiceinterview.voice.audio import read_blocks
from voiceinterview.voice.prerecorded import transcribe_file


@click.command()
@click.argument("files", nargs=-1, required=True, metavar="FILE...|ID...")
@click.option("--language", default="en", metavar="CODE", help="The language spoken, such as es. Default en.")
@json_option
@setting_options(*HEARING, "api-base")
def transcribe_command(files: tuple[str, ...], language: str, as_json: bool, **flags: Any) -> None:
    """Transcribe audio files as the interviewer hears them.

    Given the ids of interviews whose audio was kept, it transcribes their answers again, as with a larger --whisper.
    The first text stays in the record.
    """
    store = Store()
    if all(store.status(name) and not Path(name).is_file() for name in files):
        redone = [answer for record_id in files for answer in _redo(store, record_id, load_settings(flags))]
        print_json(redone) if as_json else click.echo(f"Answers whose text changed: {len(redone)}.")
        return
    for file in files:  # a bad last file should not waste the work on the others
        next(read_blocks(Path(file)), None)
    ear = ear_for(load_settings(flags), language.lower())
    results, failures = [], []
    for file in files:
        try:
            text = asyncio.run(transcribe_file(Path(file), ear))
        except UserError as error:
            failures.append(str(error))
            continue
        results.append({"file": file, "text": text})
        if not as_json:
            click.echo(f"{file}: {text}" if len(files) > 1 else text)
    if as_json:
        print_json(results)
    if failures:
        raise UserError(" ".join(failures))


def _redo(store: Store, record_id: str, settings: Settings) -> Iterator[dict[str, object]]:
    with store.open(record_id) as record:
        state = record.state
        turns = {
            place: files
            for place, turn in enumerate(state.turns)
            if len(files := audio_of(record.folder, turn)) == len(turn.parts) > 0
            and all(part.mode == "spoken" for part in turn.parts)
            and turn.corrected_by not in ("researcher", "participant")
        }
        if not turns:
            raise UserError(f"Interview {record_id} has no kept audio to transcribe again.")
        if state.is_redacted:
            raise UserError(f"Interview {record_id} is pseudonymised, and a new transcription could bring names back.")
        consent.require(record_id, state.consent, "audio")
        ear = ear_for(settings, state.protocol.language)
        consent.require_recipient(record_id, state.consent, ear.transcriber.recipient, consent.SOUND)
        for place, files in turns.items():
            text = " ".join(asyncio.run(transcribe_file(file, ear)) for file in files).strip()
            if text and text != (before := state.turns[place].text):
                record.append(Corrected(turn=place, text=text, by=ear.transcriber.name))
                yield {"id": record_id, "turn": place, "before": before, "text": text}
