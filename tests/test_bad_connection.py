"""The page in Chromium, at a phone's size, through a relay that stalls and drops its connection."""

import asyncio
import random
from pathlib import Path

import soundfile
from browsing import button, look
from playwright.async_api import expect
from serving import Relay, Served
from support import SHORT, only_record, said, spoken, until

from voiceinterview.interview.events import STRUCK
from voiceinterview.protocol.loader import load_protocol
from voiceinterview.protocol.schema import Protocol, Question
from voiceinterview.voice.audio import RATE

ONLY_SCRIPTED = ("--follow-ups", "none")
SPEECH = ("--whisper", "tiny", "--second-pass", "none", *ONLY_SCRIPTED)
# It keeps each microphone and counts wake locks, which a page offers no other way to see.
WATCH = """
    window.streams = []; window.locks = 0;
    const open = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
    navigator.mediaDevices.getUserMedia = async (wanted) => streams[streams.push(await open(wanted)) - 1];
    navigator.wakeLock.request = async () => ++locks;
    0
"""


async def begin(page, *steps):
    await page.get_by_label("I am 18 or older").check()
    for name in ("Continue", *(steps or ["Start the interview"])):
        await button(page, name).click()


async def answer(page, question, text):
    await expect(page.locator("#question")).to_have_text(question)
    await page.get_by_label("Your answer").fill(text)
    await button(page, "Send").click()


def offline(page):
    return expect(page.get_by_role("heading", name="Reconnecting"))


async def test_every_typed_answer_is_saved_exactly_once(open_page, store):
    dice = random.Random(3)
    questions = tuple(Question(id=f"q{n}", text=f"What is thing number {n}?") for n in range(14))
    answers = [f"It is a {dice.choice(['red', 'tan'])} hen." for _ in questions]  # of one length, and some the same

    async def trouble(relay):
        while True:
            await asyncio.sleep(dice.uniform(0.02, 0.5))
            relay.stall()
            await asyncio.sleep(dice.uniform(0, 0.6))
            if dice.random() < 0.6:
                relay.drop()
            relay.flow()

    with Served("--text", *ONLY_SCRIPTED, protocol=Protocol(name="many", questions=questions)) as served:
        async with Relay(served.port) as relay:
            page = await open_page(served.invite("P1")[0].replace(served.url, relay.url))
            await begin(page)
            troubling = asyncio.create_task(trouble(relay))
            for question, text in zip(questions, answers, strict=True):
                await asyncio.sleep(dice.uniform(0, 0.4))
                await answer(page, question.text, text)
            await expect(page.get_by_role("heading", name="Thank you")).to_be_visible()
            troubling.cancel()
    state = only_record(store)
    assert said(state, "answer") == answers and said(state, "scripted") == [each.text for each in questions]


async def test_a_stall_shows_and_an_answer_outlasts_a_restart_or_a_reload(open_page, store):
    served = Served("--text", *ONLY_SCRIPTED)
    with served:
        relay = await Relay(served.port).__aenter__()
        page = await open_page(served.invite("P1")[0].replace(served.url, relay.url) + "/")
        await begin(page)
        await answer(page, "Where did you grow up?", "Two dogs")
        await expect(page.locator("#saved")).to_have_text("✓ Saved")
        await expect(page.locator("#question")).to_have_text("How old are you?")
        relay.stall()
        await answer(page, "How old are you?", "Six hens")
        await offline(page).to_be_visible(timeout=10_000)
        await expect(page.locator("#saved")).to_be_empty()
        await expect(page.locator("#turn")).to_be_empty()
        await look(page, "offline")
    relay.drop()
    relay.flow()
    with served:
        await expect(page.locator("#question")).to_have_text("What work have you done?")
        await offline(page).to_be_hidden()
        relay.stall()
        await answer(page, "What work have you done?", "Ten cats")
        relay.drop()
        served.process.kill()
    relay.flow()
    with served:
        await page.reload()
        await expect(page.get_by_role("heading", name="Welcome back")).to_be_visible()
        await button(page, "Continue").click()
        await expect(page.get_by_label("Your answer")).to_have_value("Ten cats")
    await relay.__aexit__()
    assert said(only_record(store), "answer") == ["Two dogs", "Six hens"]


def with_microphone(piper, *parts):
    soundfile.write("voice.wav", spoken(piper, *parts), RATE)
    return "--use-fake-ui-for-media-stream", f"--use-file-for-fake-audio-capture={Path('voice.wav').resolve()}"


async def test_speech_during_a_stall_and_a_drop_is_saved_once(open_page, piper, whisper_tiny, store):
    flags = with_microphone(piper, 4, "I grew up by the river.", 0.8, "We had seven horses.", 60)
    with Served(*SPEECH) as served:
        async with Relay(served.port) as relay:
            page = await open_page(served.invite("P1")[0].replace(served.url, relay.url), *flags)
            await page.evaluate(WATCH)
            await begin(page, "Use my microphone", "Start the interview")
            await button(page, "Type instead").click()
            await expect(page.locator("#question")).to_have_text("Where did you grow up?")
            await expect(page.locator("#turn")).to_have_text("Your turn")
            assert await page.evaluate("streams.every(each => !each.active)")
            await page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
            assert await page.evaluate("locks") == 2
            await button(page, "Speak instead").click()  # which starts the recording again
            await expect(page.locator("#circle")).to_have_attribute("data-phase", "listening")
            relay.stall()
            await offline(page).to_be_visible()
            await asyncio.sleep(9)
            relay.drop()
            relay.flow()
            await expect(page.locator("#question")).to_have_text("How old are you?")
    (text,) = said(only_record(store), "answer")
    assert [text.lower().count(word) for word in ("river", "horses")] == [1, 1]


async def test_type_instead_in_mid_speech_keeps_the_words_and_reports_no_fault(open_page, piper, whisper_tiny, store):
    flags = with_microphone(piper, "I grew up by the river.", 0.8)
    with Served(*SPEECH, "--patience", "push-to-talk") as served:
        page = await open_page(served.invite("P1")[0], *flags)
        await begin(page, "Use my microphone", "Start the interview")
        await expect(page.locator("#circle")).to_have_attribute("data-phase", "ready")
        await page.locator("#done").click()
        await expect(page.locator("#words")).to_contain_text("river")
        await button(page, "Type instead").click()
        await asyncio.sleep(9)  # longer than a microphone may be silent
        await expect(page.locator("#problem")).to_be_empty()
        await answer(page, "Where did you grow up?", "In Ohio.")
        await until(lambda: said(only_record(store), "answer"))
    (text,) = said(only_record(store), "answer")
    assert "river" in text and text.endswith("In Ohio.")


async def test_the_main_buttons_are_in_view_and_a_double_tap_skips_one_question(open_page, store):
    with Served("--text", protocol=load_protocol("avp")) as served:
        page = await open_page(served.invite("P1")[0])
        await expect(button(page, "Continue")).to_be_in_viewport(ratio=1)
        await look(page, "long-consent")
        await begin(page)
        await expect(page.locator("#turn")).to_have_text("Your turn")
        await page.evaluate("scrollTo(0, 0)")
        await expect(button(page, "Send")).to_be_in_viewport(ratio=1)
        await look(page, "long-question")
        await page.get_by_label("Your answer").fill("Never mind")
        await page.evaluate("async () => { skip.click(); await new Promise(r => setTimeout(r, 200)); skip.click() }")
        await expect(button(page, "Skip")).to_be_enabled()
        await expect(page.get_by_label("Your answer")).to_have_value("")
        await button(page, "Pause").click()
        await expect(button(page, "Continue")).to_be_visible()
    assert list(only_record(store).outcomes.values()) == ["skipped"]


async def test_checking_answers_survives_a_reload_but_the_link_alone_shows_none(open_page, store, screener):
    with Served("--text", *ONLY_SCRIPTED) as served:
        page = await open_page(link := served.invite("P1")[0])
        await begin(page)
        for question, text in zip(SHORT.questions, ("In Ohio.", "Sixty.", "I was in prison. Skip"), strict=True):
            await answer(page, question.text, text)
        await expect(button(page, "Check my answers")).to_be_visible()
        await page.reload()
        await button(page, "Check my answers").click()
        await expect(button(page, "Remove this answer")).to_have_count(3)
        boxes = page.locator("#turns textarea")
        await boxes.first.fill("In Iowa.")
        await page.reload()
        await expect(boxes.first).to_have_value("In Iowa.")
        async with page.expect_download() as saving:
            await button(page, "Save a copy").click()
        assert "In Iowa." in Path(await (await saving.value).path()).read_text()
        await boxes.last.fill(" ")
        await button(page, "Done").click()
        await expect(page.get_by_role("heading", name="Thank you")).to_be_visible()
        elsewhere = await open_page(link)
        await expect(elsewhere.get_by_role("heading", name="Thank you")).to_be_visible()
        await expect(button(elsewhere, "Check my answers")).to_be_hidden()
    assert [turn.text for turn in only_record(store).turns if turn.speaker == "respondent"] == [
        "In Iowa.",
        "Sixty.",
        STRUCK,
    ]
