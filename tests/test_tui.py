"""The screens, driven by keys at 80x24. Refresh the snapshots with `--snapshot-update`."""

import asyncio
import json
import re
from contextlib import nullcontext
from pathlib import Path
from types import SimpleNamespace

import pytest
from piloting import shows, text_of
from studies import town
from support import (
    HABITS,
    SHORT,
    Model,
    Script,
    conduct,
    everything_in,
    interviewed,
    journal_for,
    only_record,
    said,
    spoken,
    until,
)

from voiceinterview import Study
from voiceinterview.interview.events import Answered, Character, Consented, Heard, Planned, Said, Started
from voiceinterview.interview.respondent import Command, Reply
from voiceinterview.interview.screening.screener import Screener
from voiceinterview.interview.state import Journal, State
from voiceinterview.models.base import ModelFailure
from voiceinterview.models.retrying import Throttle
from voiceinterview.models.scripted import ScriptedModel
from voiceinterview.records.consent import ConsentForm
from voiceinterview.records.invitations import Errand, Invitations
from voiceinterview.simulation.cast import Cast, simulate
from voiceinterview.study.engines import Engines
from voiceinterview.study.settings import Settings
from voiceinterview.study.sitting import Sitting
from voiceinterview.study.view import Source
from voiceinterview.tui.base import BaseApp
from voiceinterview.tui.chat import ChatApp
from voiceinterview.tui.home import Choice, HomeApp
from voiceinterview.tui.interview import InterviewScreen
from voiceinterview.tui.microphone import SILENT_AFTER_SECONDS, MicrophoneScreen
from voiceinterview.tui.sitting import ScreensView
from voiceinterview.tui.table import Table
from voiceinterview.tui.watch import WatchApp
from voiceinterview.voice.audio import silence
from voiceinterview.voice.controls import Controls, Key
from voiceinterview.voice.hearing import Ear
from voiceinterview.voice.ports import Phase

PLANNED = Planned(protocol=SHORT)
MARKUP = "[/x] [bold]a[/] [@click=app.quit]b"


@pytest.fixture
def typed_app(store):
    engines = Engines(Settings(model="scripted"), "en", print, hears=False, speaks=False)
    return ScreensView().app_for(Sitting(store, engines, ConsentForm(PLANNED, ()), source=Source()))


async def agree(pilot):
    await shows(pilot, "Before we begin")
    await pilot.press("enter", *["down"] * 5, "enter")
    await shows(pilot, "Where did you grow up?")


async def test_consent_defaults_to_no_and_declining_saves_nothing(typed_app, store, look):
    async with typed_app.run_test() as pilot:
        await shows(pilot, "Before we begin")
        await look(pilot, "consent")
        await pilot.click("#agree")
        assert "Before we begin" in text_of(typed_app)
        await pilot.click("#decline")
    assert store.summaries() == ([], [])


async def test_a_typed_interview_from_consent_to_thanks(typed_app, store, look):
    async with typed_app.run_test() as pilot:
        await agree(pilot)
        typed_app.screen.query_one("AnswerBox").insert(f"{MARKUP} beside a lighthouse")
        await pilot.press("enter")
        await shows(pilot, '"lighthouse"')
        await look(pilot, "typing")
        await pilot.press("ctrl+p")
        await shows(pilot, "Paused")
        await look(pilot, "paused")
        await pilot.press("enter")
        for next_line in ('"lighthouse"', "How old", "What work"):
            await shows(pilot, next_line)
            await pilot.press("ctrl+s")
        await shows(pilot, "The interview is finished")
        await look(pilot, "finished")
    state = only_record(store)
    assert (state.status, state.consent.scopes) == ("complete", ("take-part",))
    assert "an AI, not a person" in state.consent.wording
    assert said(state, "answer") == [f"{MARKUP} beside a lighthouse"]


@pytest.mark.parametrize(("choice", "records"), [("#keep", ["stopped"]), ("#delete", [])])
async def test_stopping_asks_whether_to_keep_or_delete(typed_app, store, look, choice, records):
    async with typed_app.run_test() as pilot:
        await agree(pilot)
        await pilot.press("escape")
        await shows(pilot, "Stop the interview?")
        await look(pilot, "stop")
        await pilot.click(choice)
        if not records:
            await shows(pilot, "cannot be undone")
            await pilot.click("#delete")
    assert [summary.status for summary in store.summaries()[0]] == records


async def test_ctrl_c_pauses(typed_app, store):
    async with typed_app.run_test() as pilot:
        await agree(pilot)
        await pilot.press("ctrl+c")
    await until(lambda: only_record(store).status == "paused", 10)


@pytest.mark.parametrize("keys", [None, ["ctrl+p"], ["escape"], ["escape", "down", "down", "enter"], ["ctrl+s"] * 3])
async def test_ctrl_c_leaves_each_screen_of_a_sitting_and_deletes_nothing(typed_app, store, keys):
    async with typed_app.run_test() as pilot:
        await (agree(pilot) if keys else shows(pilot, "Before we begin"))
        for key in keys or ():
            await pilot.press(key)
            await pilot.pause(0.1)
        await pilot.press("ctrl+c")
        await until(lambda: typed_app.return_code == 0, 10)
    assert len(store.summaries()[0]) == bool(keys)


@pytest.mark.parametrize(
    "keys", ["", "down down enter", "down down enter enter", "down down enter enter c", "down down down enter"]
)
async def test_ctrl_c_leaves_each_of_the_researchers_screens(store, keys):
    await interviewed(store)
    async with HomeApp(Study()).run_test() as pilot:
        await pilot.press(*keys.split(), "ctrl+c")
        await until(lambda: pilot.app.return_code == 0, 10)
    assert pilot.app.return_value is None


async def test_the_spoken_interviews_screen_and_keys(look):
    journal, controls, app = journal_for(), Controls(), BaseApp()
    screen = InterviewScreen(journal.state, controls, "Model: scripted", can_speak=True)
    journal.watchers.append(screen.show_event)
    async with app.run_test() as pilot:
        await app.push_screen(screen)
        journal.append(Said(kind="scripted", question="home", text="Where did you grow up?"))
        screen.show_phase(Phase.SPEAKING)
        await look(pilot, "speaking")
        screen.show_phase(Phase.LISTENING)
        screen.show_level(0.6)
        journal.append(Heard(text=f"In a village by the sea, {MARKUP}, with my grandmother and her two sisters."))
        await look(pilot, "listening")
        await pilot.press("enter", "r", "S", "p", "escape", "t")
        presses = [controls.presses.get_nowait() for _ in range(6)]
        assert [press.value for press in presses] == ["done", "repeat", "skip", "pause", "stop", "switch"]
        assert controls.typing and presses[-1] is Key.SWITCH
        await pilot.press("ctrl+t")
        screen.show_phase(Phase.THINKING)
        screen.show_problem("The microphone has stopped. Check that it is plugged in.")
        await look(pilot, "problem")


async def test_the_microphone_check_shows_what_was_heard_on_the_chosen_device(piper, whisper_tiny, look):
    class Microphone:
        is_live, name, sound = True, "Built-in [mic]", None

        async def listen(self, catch_up=False):
            while True:
                sound, self.sound = self.sound, None
                yield silence(0.1) if sound is None else sound
                await asyncio.sleep(0.02)

    def choose(index):
        devices.microphone.sound = spoken(piper, "It is raining today.", 1) if index == 3 else None

    devices = SimpleNamespace(microphone=Microphone(), microphones=lambda: {0: "Built-in [mic]", 3: "Headset"})
    devices.choose_microphone = choose
    app = BaseApp()
    async with app.run_test() as pilot:
        await app.push_screen(MicrophoneScreen(devices, Ear(whisper_tiny, "en"), lambda: asyncio.sleep(0, True), SHORT))
        await shows(pilot, "not muted")
        await look(pilot, "microphone")
        await pilot.press("up", "enter", "down", "enter")
        await shows(pilot, "raining")
        await asyncio.sleep(SILENT_AFTER_SECONDS + 0.5)
        assert "raining" in text_of(app)  # a headset that gates out noise is silent between words, not muted


async def test_home_browses_and_resumes(store, look):
    with store.create("human", "[/x]", PLANNED) as record:
        await conduct([f"{MARKUP} beside a lighthouse"], record)
    app = HomeApp(Study())
    async with app.run_test() as pilot:
        await look(pilot, "home")
        await pilot.press("down", "down", "enter")
        await look(pilot, "browse")
        await pilot.press("enter")
        await shows(pilot, MARKUP)
        await look(pilot, "transcript")
        await pilot.press("escape", "escape", "up", "enter", "enter")
    assert app.return_value == Choice("resume", record.folder.name)


async def test_searching_correcting_and_finding_what_needs_a_look(store, look):
    await interviewed(store)
    with store.create("human", "P02", PLANNED) as record:
        record.append(Said(kind="scripted", question="home", text="Where did you grow up?"))
        record.append(Answered(text=f"{MARKUP} by a light house", mode="spoken", seconds=4, confidence=0.3))
        record.append(Said(kind="follow-up", question="home", text="What was it like?"))
        record.append(Answered(text="I cannot go on.", mode="spoken", seconds=4, reading="distress"))
    async with HomeApp(Study()).run_test() as pilot:
        await pilot.click("#browse")
        await shows(pilot, "distress")
        await pilot.press("slash", *"LIGHT", "enter")
        await shows(pilot, "Found")
        await look(pilot, "search")
        await pilot.press("enter")
        await shows(pilot, "misheard")
        await pilot.press("p")
        await shows(pilot, "no recording")
        await look(pilot, "marked")
        await pilot.press("c")
        await shows(pilot, "Correct this line")
        pilot.app.screen.query_one("TextArea").text = "By a lighthouse [/x]"
        await pilot.press("ctrl+s")
        await shows(pilot, "Saved.")
        await look(pilot, "corrected")
    turn = store.read(record.folder.name).turns[1]
    assert (turn.text, turn.original) == ("By a lighthouse [/x]", f"{MARKUP} by a light house")


async def test_answers_are_read_by_question_and_filtered(screener, look):
    study = town()
    async with HomeApp(study).run_test() as pilot:
        await pilot.click("#questions")
        await shows(pilot, "5 answered")
        await look(pilot, "questions")
        await pilot.press("down", "enter")
        await shows(pilot, "[/x] José")
        await look(pilot, "answers")
        await pilot.press("tab", "enter", "down", "down", "enter")
        await shows(pilot, "3 of 5 answers")
        await pilot.press("tab", "enter")
        await shows(pilot, "Participant: That my sister")
        await pilot.press("x", "down", "enter")
        await shows(pilot, "Saved.")
        await pilot.press("escape")
        await shows(pilot, "[struck by the participant]")
        assert "3 of 5" in text_of(pilot.app) and "sister" not in text_of(pilot.app)


async def test_the_researcher_follows_invited_participants(store, look):
    invited = Invitations(store).invite((code, Errand(), {}) for code in ("P1", "P2", "P3", "P4", "[/x]"))
    Invitations(store).revoke([each.code for each in invited])  # so that no date is in the picture
    records = [store.create("human", each.code, PLANNED, record_id=each.record_id) for each in invited[:4]]
    await conduct(["I want to kill myself."], records[1])
    await conduct([Command.SKIP] * 3, records[2])
    for record in records[1:]:
        record.close()
    async with HomeApp(Study()).run_test() as pilot:
        await pilot.click("#fieldwork")
        await shows(pilot, "1 live, 2 paused, 1 invited, 1 finished, 1 flagged")
        await look(pilot, "fieldwork")
        records[0].close()
        await shows(pilot, "3 paused, 1 invited")
        await pilot.press("enter")
        await shows(pilot, "flagged: distress")


async def test_a_frame_drawn_as_a_table_is_filled_cuts_no_cell_short():
    async with BaseApp().run_test() as pilot:
        await pilot.app.mount(table := Table())
        await pilot.pause()
        table.show(("Flag", "Code"), [("distress", "P1")])
        table.render_line(1)
        await pilot.pause()
        assert "distress  P1" in text_of(pilot.app)


async def test_a_turns_audio_is_played(store, monkeypatch):
    played = []

    async def play(clip):
        played.append(clip.seconds)

    loudspeaker = SimpleNamespace(play=play, drain=lambda: asyncio.sleep(0))
    monkeypatch.setattr("voiceinterview.tui.transcript.loudspeaker_if_any", lambda: nullcontext(loudspeaker))
    with store.create("human", None, PLANNED, Consented(scopes=("take-part", "audio"), given="on paper")) as record:
        with record.audio_file(16000) as (name, write):
            write(b"\1\0" * 32000)
        record.append(Said(kind="scripted", question="home", text="Where did you grow up?"))
        record.append(Answered(text="Here.", mode="spoken", seconds=4, audio=name))
    async with HomeApp(Study()).run_test() as pilot:
        await pilot.click("#browse")
        await pilot.press("enter", "down", "p")
        await until(lambda: played, 10)
    assert played == [pytest.approx(2.1)]


async def test_a_participant_strikes_an_answer_before_leaving(typed_app, store, look):
    async with typed_app.run_test() as pilot:
        await agree(pilot)
        await pilot.press(*"By a lighthouse", "enter")
        await shows(pilot, '"lighthouse"')
        await pilot.press("escape")
        await shows(pilot, "Stop the interview?")
        await pilot.click("#keep")
        await shows(pilot, "Check my answers")
        await pilot.click("#check")
        await shows(pilot, "You: By a lighthouse")
        await pilot.press("down", "down", "x")
        await shows(pilot, "Remove this answer?")
        await pilot.click("#strike")
        await shows(pilot, "struck by the participant")
        await look(pilot, "struck")
    assert "lighthouse" not in everything_in(store.folder)


async def test_lost_sound_pauses_and_the_interview_goes_on_when_it_is_back(store, look, monkeypatch):
    is_back, stretches = asyncio.Event(), []

    class Unplugged(Script):
        def __init__(self, sound, controls, display):
            self.controls, self.display = controls, display

        async def ask(self, text, question, attention):
            stretches.append(self.controls.lost_sound)
            if len(stretches) == 1:
                self.display.show_problem("The microphone has stopped. Check that it is plugged in.")
                self.controls.lost_sound = True
                return Reply(command=Command.PAUSE)
            self.display.show_phase(Phase.READY)
            await asyncio.Event().wait()

    devices = SimpleNamespace(until_sound_is_back=is_back.wait, close=lambda: None, microphone=None, loudspeaker=None)
    monkeypatch.setattr("voiceinterview.study.sitting.Devices", lambda _: devices)
    monkeypatch.setattr("voiceinterview.study.sitting.LiveRespondent", Unplugged)
    engines = Engines(Settings(model="scripted"), "en", print, hears=False, speaks=False)
    engines.ear = Ear(SimpleNamespace(name="test"), "en")
    async with (
        ScreensView().app_for(Sitting(store, engines, ConsentForm(PLANNED, ()), ["take-part"])).run_test() as pilot
    ):
        await shows(pilot, "goes on by itself")
        await look(pilot, "lost-sound")
        is_back.set()
        await shows(pilot, "Press Enter, speak")
        await look(pilot, "push-to-talk")
    assert stretches == [False, False]


async def test_watching_a_simulation(look):
    planned = Planned(protocol=SHORT, character=Character(seed="a beekeeper"), follow_ups=False)
    journal = Journal(State(Started(id="test", origin="synthetic"), planned))
    cast = Cast(ScriptedModel(), ScriptedModel(), Screener())
    app = WatchApp(journal, f"Synthetic interview. {MARKUP}", lambda: simulate(journal, cast, Throttle()))
    async with app.run_test() as pilot:
        await shows(pilot, "Complete")
        await shows(pilot, "my last question")
        await look(pilot, "watch")


async def test_chatting_with_a_persona(store, look, monkeypatch):
    model = Model(f"Evidence: 3\nAnswer: Bees. {MARKUP}")
    monkeypatch.setattr("voiceinterview.study.engines.load_model", lambda *_: model)
    app = ChatApp(Study().persona(await interviewed(store)))
    async with app.run_test(size=(80, 24)) as pilot:
        await pilot.press(*"Pets?", "enter")
        await shows(pilot, "twelve hives")
        answer, model.replies["persona"] = model.replies["persona"], ModelFailure("the service is down")
        await pilot.press(*"Why?", "enter")
        await shows(pilot, "the service is down")
        await look(pilot, "chat")
        model.replies["persona"] = answer
        await pilot.press("enter")
        await shows(pilot, "You: Why?")
    logged = re.findall(r"Pets\?|Why\?", (store.folder / "queries.jsonl").read_text("utf-8"))
    assert "Pets?" in model.last_prompt and logged == ["Pets?", "Why?", "Why?"]


async def test_the_consent_screen_offers_the_protocols_languages(store, look):
    sittings = []
    view = ScreensView()
    view.run = sittings.append
    Study(protocol="avp-short", model="scripted").interview(view=view, text=True)
    async with view.app_for(sittings[0]).run_test() as pilot:
        await shows(pilot, "Español")
        await pilot.press(*["down"] * 6, "enter")
        await shows(pilot, "Antes de empezar")
        await look(pilot, "consent-es")
        await pilot.press("enter", *["down"] * 5, "enter")
        await shows(pilot, "Su turno")
        await look(pilot, "typing-es")
        await pilot.press("escape")
        await shows(pilot, "¿Terminar la entrevista?")
    assert only_record(store).protocol.language == "es"


async def test_a_questionnaire_shows_its_options(store, look):
    Path("habits.yaml").write_text(HABITS.partition("  - {id: home")[0].replace("Never", json.dumps(MARKUP)), "utf-8")
    sittings, view = [], ScreensView()
    view.run = sittings.append
    Study().questionnaire("habits.yaml", "P1", view=view, consent="take-part")
    async with view.app_for(sittings[0]).run_test() as pilot:
        await shows(pilot, "3. Often")
        await look(pilot, "options")
        await pilot.press("3", "enter")
        await shows(pilot, "The questionnaire is finished")
    assert Study().responses("habits.yaml")[0]["calm"] == "3"
