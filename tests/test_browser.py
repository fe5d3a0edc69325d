"""The page in real Chromium."""

import json
from pathlib import Path

import soundfile
from browsing import button, look
from playwright.async_api import expect
from serving import Served
from support import HABITS, SHORT, call, only_record, said, spoken, until

from voiceinterview.locales import locale_for
from voiceinterview.protocol.loader import load_protocol
from voiceinterview.protocol.schema import Translation
from voiceinterview.text import words
from voiceinterview.voice.audio import RATE
from voiceinterview.voice.tts.choose import load_voice

MARKUP = '<img src=x onerror="document.title=1"><b>bold</b> [/x]'


async def test_a_spoken_interview_survives_a_reload_and_a_restart(open_page, piper, whisper_tiny, store, tmp_path):
    soundfile.write("voice.wav", spoken(piper, 0.5, "I grew up by the river.", 3.5), RATE)  # Chromium loops it
    brief = SHORT.model_copy(
        update={"questions": tuple(q.model_copy(update={"type": "factual"}) for q in SHORT.questions)}
    )
    flags = ("--use-fake-ui-for-media-stream", f"--use-file-for-fake-audio-capture={tmp_path / 'voice.wav'}")
    with Served("--whisper", "tiny", "--second-pass", "tiny", "--completion-code", "C0DE", protocol=brief) as served:
        page = await open_page(served.invite("P1")[0], *flags)
        await expect(button(page, "Continue")).to_be_disabled()
        await page.get_by_label("I am 18 or older").check()
        await page.get_by_label("Keep a recording").check()
        await look(page, "consent")
        await button(page, "Continue").click()
        await button(page, "Use my microphone").click()
        await expect(page.get_by_text("Your microphone works")).to_be_visible()
        await look(page, "microphone")
        await button(page, "Start the interview").click()
        await expect(page.locator("#saved")).to_have_text("✓ Saved")
        await look(page, "listening")
        await expect(page.locator("#question")).to_have_text("How old are you?")
        await page.reload()
        await button(page, "Use my microphone").click()
        await button(page, "Continue the interview").click()
        await expect(page.locator("#notice")).to_contain_text("Welcome back")
        await expect(page.locator("#question")).to_have_text("What work have you done?")
    await expect(page.get_by_role("heading", name="Reconnecting")).to_be_visible()
    with served:
        await expect(page.get_by_text("Your completion code is C0DE")).to_be_visible()
        await look(page, "finished")
        await until(lambda: all(turn.transcribed_by for turn in only_record(store).turns if turn.kind == "answer"))
    state = only_record(store)
    assert (state.status, state.consent.scopes, state.consent.given) == (
        "complete",
        ("take-part", "audio"),
        "on screen",
    )
    answers = [turn for turn in state.turns if turn.kind == "answer"]
    assert [turn.question for turn in answers] == ["home", "age", "work"]
    assert "river" in " ".join(turn.text for turn in answers).lower()
    for part in (turn.parts[-1] for turn in answers):
        assert part.mode == "spoken" and "silence" in part.timings
        assert abs(soundfile.read(store.folder / state.started.id / part.audio)[0]).max() > 0.02


async def test_a_refused_microphone_is_explained_and_the_keyboard_alone_will_do(open_page, piper, whisper_tiny, store):
    async def press(name):
        target = page.get_by_label(name) if name.startswith("I am") else button(page, name)
        await expect(target).to_be_enabled()
        for _ in range(20):
            if await target.evaluate("element => element === document.activeElement"):
                return await page.keyboard.press("Space")
            await page.keyboard.press("Tab")
        raise AssertionError(f"Tab does not reach {name}")

    with Served("--whisper", "tiny", "--second-pass", "tiny") as served:
        page = await open_page(served.invite("P1")[0], "--use-fake-ui-for-media-stream=deny")
        for name in ("I am 18 or older", "Continue", "Use my microphone"):
            await press(name)
        await expect(page.get_by_role("status").filter(has_text="site settings")).to_be_visible()
        await look(page, "refused")
        await press("Type my answers")
        await expect(page.locator("#question")).to_have_text("Where did you grow up?")
        await page.keyboard.insert_text(f"{MARKUP} beside a lighthouse")
        await page.reload()  # what was typed survives it
        await press("Type my answers")
        await expect(page.locator("#turn")).to_have_text("Your turn")
        await page.keyboard.press("Enter")
        await expect(page.locator("#question")).to_contain_text("lighthouse")
        await expect(page.get_by_label("Your answer")).to_have_value("")
        await look(page, "typing")
        for name in ("Pause", "Continue", "Skip"):
            await press(name)
        await expect(page.locator("#question")).to_have_text("How old are you?")
        for name in ("Stop", "Stop, and keep my answers", "Check my answers"):
            await press(name)
        await expect(page.locator("#turns textarea")).to_have_value(f"{MARKUP} beside a lighthouse")
        await look(page, "check")
        assert await page.locator("main img, main b").count() == 0 and await page.title() == "Your interview"
        await page.locator("#turns textarea").fill("Beside two lighthouses.")
        await press("Done")
        await expect(page.get_by_role("heading", name="Thank you")).to_be_visible()
    assert said(only_record(store), "answer") == ["Beside two lighthouses."]


async def assert_no_english(page):
    """No word of the English wording that the Spanish lacks, in the text or in any label."""
    english, spanish = (set(words(" ".join(locale_for(code).phrases.values()))) for code in ("en", "es"))
    labels = await page.locator("[aria-label]").evaluate_all("all => all.map(each => each.ariaLabel)")
    shown = [await page.title(), await page.inner_text("body"), *labels]
    assert not set(words(" ".join(shown))) & english - spanish - {"me"}


async def test_a_spanish_interview_spoken_and_typed_shows_no_english(open_page, whisper_tiny, store, tmp_path):
    voice = load_voice("pyttsx3", None, "es")
    soundfile.write("voice.wav", spoken(voice, 0.5, "Yo vivo con mi familia en una casa.", 4.5), RATE)
    flags = ("--use-fake-ui-for-media-stream", f"--use-file-for-fake-audio-capture={tmp_path / 'voice.wav'}")
    whole = load_protocol("avp-short")
    spanish = whole.translations["es"]
    spanish = spanish.model_copy(update={"questions": dict(list(spanish.questions.items())[1:3])})
    two = whole.model_copy(update={"questions": whole.questions[1:3], "translations": {"es": spanish}})
    options = ("--whisper", "tiny", "--second-pass", "none", "--tts", "pyttsx3", "--follow-ups", "none")
    with Served(*options, protocol=two) as served:
        page = await open_page(served.invite("P1")[0], *flags)
        await page.get_by_role("link", name="Español").click()
        await page.get_by_label("Tengo 18 años").check()
        await look(page, "consent-es")
        assert await page.get_attribute("html", "lang") == "es"
        for name in ("Continuar", "Usar mi micrófono", "Empezar la entrevista"):
            await expect(button(page, name)).to_be_visible()
            await assert_no_english(page)
            await button(page, name).click()
        await expect(page.locator("#question")).to_have_text(spanish.questions["family"].text)
        await look(page, "speaking-es")
        for name in ("Pausa", "Continuar", "Escribir"):
            await expect(button(page, name)).to_be_visible()
            await assert_no_english(page)
            await button(page, name).click()
        await expect(page.locator("#turn")).to_have_text("Su turno")
        await page.get_by_label("Su respuesta").fill("Mis dos hijas.")
        for name in ("Enviar", "Revisar mis respuestas", "Listo"):
            await expect(button(page, name)).to_be_visible()
            await assert_no_english(page)
            await button(page, name).click()
        await page.goto(page.url.partition("?")[0] + "?language=en")
        await expect(page.get_by_role("heading", name="Gracias")).to_be_visible()
    state = only_record(store)
    assert (state.status, state.protocol.language) == ("complete", "es") and "Tengo 18 años" in state.consent.wording
    assert {part.mode for turn in state.turns for part in turn.parts} == {"spoken", "typed"}


async def test_an_invitations_language_holds_and_arabic_runs_from_the_right(open_page):
    Path("locales/ar").mkdir(parents=True)
    Path("locales/ar/messages.po").write_text('msgctxt "consent-heading"\nmsgid "-"\nmsgstr "قبل أن نبدأ"', "utf-8")
    arabic = {"ar": Translation(questions={each.id: {"text": "أين نشأت؟"} for each in SHORT.questions})}
    call("invite", "P1", "--language", "Arabic")
    with Served("--text", protocol=SHORT.model_copy(update={"translations": arabic})) as served:
        page = await open_page(served.invite("P1")[0])
        await expect(page.get_by_role("heading", name="قبل أن نبدأ")).to_be_visible()
        assert await page.get_by_role("link").count() == 0
        await page.get_by_label("I am 18 or older").check()
        for name in ("Continue", "Start the interview"):
            await button(page, name).click()
        await expect(page.locator("#question")).to_have_text("أين نشأت؟")
        await expect(page.locator("#question")).to_have_css("direction", "rtl")
        await look(page, "arabic")
    assert "With no Arabic wording, these are in English" in served.log


async def test_a_questionnaire_on_a_phone_survives_a_reload(open_page, screener):
    async def send(then):
        await button(page, "Send").click()
        await expect(page.locator("#question")).to_contain_text(then)

    Path("habits.yaml").write_text(HABITS.replace("Fish", json.dumps(MARKUP)), "utf-8")
    with Served("--text") as served:
        page = await open_page(served.invite("P1", "--instrument", "habits.yaml")[0])
        await page.get_by_label("I am 18 or older").check()
        await look(page, "form-consent")
        for name in ("Continue", "Start"):
            await button(page, name).click()
        await page.get_by_role("radio", name="Often").check()
        await look(page, "form-choice")
        await send("Where do you live?")
        await button(page, "Prefer not to say").click()
        await expect(page.locator("#question")).to_contain_text("Which pets")
        await page.reload()
        await button(page, "Continue").click()
        for name in ("Cat", MARKUP):
            await page.get_by_role("checkbox", name=name).check()
        await send("How many hours")
        await page.get_by_label("Give a number from 0 to 24").fill("30")
        await send("could not tell")
        await page.get_by_label("Give a number from 0 to 24").fill("7,5")
        await look(page, "form-number")
        await send("Why do you live")
        await page.get_by_label("Your answer").fill("It is quiet.")
        await button(page, "Send").click()
        await expect(page.get_by_text("The questionnaire is finished")).to_be_visible()
        await page.goto(served.invite("P1", "--instrument", "habits.yaml", "--wave", "2", "--after", "14")[0])
        await expect(page.get_by_text("Please come back by this link from")).to_be_visible()
        await look(page, "early")
    (row,) = json.loads(call("responses", "--instrument", "habits.yaml", "--json").stdout)
    assert list(row.values()) == ["P1", "3", None, "1", "0", "1", 7.5, "It is quiet.", "1", "en", "habits"]
