"""The guided first study, at 80x24."""

import csv
import tomllib
from pathlib import Path

import docx
import pytest
from piloting import shows
from support import everything_in

from voiceinterview import Study, UserError
from voiceinterview.tui.home import Choice, HomeApp

SETTINGS = Path("voiceinterview.toml")


@pytest.fixture(autouse=True)
def nothing_downloaded(monkeypatch, request):
    if "screener" not in request.fixturenames:
        monkeypatch.setenv("VOICEINTERVIEW_CACHE", "cache")
    monkeypatch.setattr("voiceinterview.tui.setup.pinned", lambda name: "smollm3" if name == "local" else name)


async def test_from_a_word_guide_to_links(look):
    guide = docx.Document()
    for question in ("Where did you grow up? [/x]", "What work have you done?"):
        guide.add_paragraph(question, "List Number")
    guide.save("guide.docx")
    app = HomeApp(Study())
    async with app.run_test() as pilot:
        await pilot.press("up", "enter")
        await shows(pilot, "1 of 5")
        await look(pilot, "guide")
        await pilot.press("enter")
        await shows(pilot, "2. What work have you done?")
        await look(pilot, "preview")
        await pilot.press("tab", "enter")
        await shows(pilot, "3 of 5")
        await look(pilot, "engines")
        await pilot.press(
            "tab", *"scripted", "enter", "enter", "down", "enter", "tab", "tab", *"Room 4", "enter", "enter"
        )
        await shows(pilot, "Spoken interviews still need")
        await pilot.press("tab", "enter")
    assert app.return_value == Choice("rehearse-typed")
    async with HomeApp(Study(), "That trial was not kept.", has_rehearsed=True).run_test() as pilot:
        await shows(pilot, "That trial was not kept.")
        await pilot.press("tab", "tab", "enter")
        await shows(pilot, "5 of 5")
        await pilot.press(*"P1, P2", "enter", *"example.org", "enter", "enter")
        await shows(pilot, "it is not an http(s):// address")
        await look(pilot, "invite")
        await pilot.press("shift+tab", "home", *"https://", "enter", "enter")
        await shows(pilot, "The study is set up. The links of P1, P2 are in links.csv.")
    assert tomllib.loads(SETTINGS.read_text()) == {
        **{"protocol": "guide.docx", "model": "scripted", "follow-ups": "approved", "language": ["en"]},
        **{"study-contact": "Room 4", "base-url": "https://example.org"},
    }
    assert [row["link"][:22] for row in csv.DictReader(Path("links.csv").read_text().splitlines())] == [
        "https://example.org/i/"
    ] * 2


async def test_a_mistake_is_named_and_nothing_of_it_is_saved():
    async with HomeApp(Study()).run_test() as pilot:
        await pilot.click("#setup")
        await shows(pilot, "1 of 5")
        await pilot.press("tab", *"gone.docx", "enter")
        await shows(pilot, "is neither a file nor")
        assert not SETTINGS.exists()
        await pilot.press("shift+tab", "down", "enter")
        await shows(pilot, "2 of 5")
        await pilot.click("#next")
        await shows(pilot, "3 of 5")
        await pilot.press("tab", *"nobodys")
        await pilot.click("#next")
        await shows(pilot, "Unknown engine 'nobodys'")
        for place in ("2 of 5", "1 of 5", "Start a new interview"):
            await pilot.press("escape")
            await shows(pilot, place)
    assert SETTINGS.read_text() == 'protocol = "avp-short"\n'


async def test_a_broken_settings_file_is_named_and_left_alone():
    SETTINGS.write_text("model = ")
    async with HomeApp(Study()).run_test() as pilot:
        await pilot.click("#setup")
        await shows(pilot, "is not valid TOML")
        await pilot.click("#next")
    assert SETTINGS.read_text() == "model = "


def test_saving_keeps_comments_tables_and_spellings():
    SETTINGS.write_text('# Approved in May\nFollow_Ups = "none"\nvoice = "x"\n\n[wording.en]\nyes = "Aye"\n', "utf-16")
    Study().save_settings(follow_ups="free", model="scripted", voice=None)
    assert SETTINGS.read_text().startswith('# Approved in May\nFollow_Ups = "free"\nmodel = "scripted"\n')
    assert Study().settings.wording == {"en": {"yes": "Aye"}}
    with pytest.raises(UserError, match="follow-ups"):
        Study().save_settings(follow_ups="some")


def test_a_trial_leaves_nothing(screener, service, tmp_path):
    study = Study(model="openai/large", api_base=service.url, protocol="avp-short")
    study.rehearse(answers=["I grew up beside a lighthouse, and never left."])
    assert b"lighthouse" in service.requests[-1] and "lighthouse" not in everything_in(tmp_path)
