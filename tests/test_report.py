"""The report, opened from the disk in Chromium."""

from pathlib import Path

import pytest
from browsing import SIZES, button, look
from playwright.async_api import async_playwright, expect
from studies import HOSTILE, town
from support import HABITS, SHARED, call, chromium

from voiceinterview import Study
from voiceinterview.exports.report import sound
from voiceinterview.interview.events import Answered, Consented, Planned, Said
from voiceinterview.voice.audio import RATE, silence, to_pcm16


@pytest.fixture
def study(screener):
    return town()


@pytest.fixture
async def opened():
    """On a phone. Any error, or any request beyond the page and the study's recordings, fails the test."""
    problems = []
    async with async_playwright() as playwright:
        context = await (await chromium(playwright)).new_context(viewport=SIZES["phone"], offline=True)
        await context.grant_permissions(["clipboard-read", "clipboard-write"])

        async def open_report(place=""):
            page = await context.new_page()
            page.on("pageerror", lambda error: problems.append(error))
            page.on("console", lambda line: problems.append(line.text))
            page.on("request", lambda each: each.url.startswith(("file:", "data:")) or problems.append(each.url))
            await page.goto(f"{Path('r.html').resolve().as_uri()}#{place}")
            return page

        yield open_report
    assert not problems


async def by_keyboard(page, name):
    for _ in range(80):
        await page.keyboard.press("Tab")
        if name in await page.evaluate("document.activeElement.ariaLabel ?? document.activeElement.textContent"):
            return
    pytest.fail(f"Tab does not reach {name}")


async def pressed(page, name):
    await by_keyboard(page, name)
    await page.keyboard.press("Enter")


async def test_a_study_is_read_by_keyboard(study, opened):
    study.themes("hard")
    study.withdraw("P5")
    call("report", "-o", "r.html")
    page = await opened()
    await expect(page.locator(".tiles strong")).to_have_text(["6", "4", "4", "1", "0.5 min", "0"])
    await look(page, "report")
    await pressed(page, "Questions")
    await expect(page.locator("h1")).to_have_text("What makes life here hard?")
    await expect(page.locator("h1")).to_be_focused()
    await expect(page.locator("summary .number")).to_have_text(["3 of 4", "3 of 4"])
    await by_keyboard(page, "Compare by")
    await page.keyboard.press("ArrowDown")
    await expect(page.locator(".side-by-side h2")).to_have_text(["role: north (2)", "role: south (2)"])
    await expect(page.locator(".theme .bars .number")).to_have_text(["1 of 2", "2 of 2"])
    await look(page, "report-question")
    await page.get_by_label("role", exact=True).select_option("north")
    await expect(page.locator("article strong a")).to_have_text(["P1", "P2"])
    await expect(page.locator("article .badge")).to_have_text(["May be quoted", "No consent to quote"])
    await page.locator("article strong a").last.focus()
    await pressed(page, "Copy")
    await expect(page.get_by_role("status")).to_contain_text("Copied")
    copied = await page.evaluate("navigator.clipboard.readText()")
    assert copied.startswith("“There is no bus after six in the evening.” (P2, about 00:00:")
    assert copied.endswith(", no consent to quote)")
    await page.get_by_label("Only those who may be quoted").check()
    await expect(page.locator("article strong a")).to_have_text(["P1"])


async def test_search_leads_to_the_transcript_and_words_stay_text(study, opened):
    study.report("r.html")
    page = await opened()
    await by_keyboard(page, "Search the answers")
    await page.keyboard.type("JOSE 🙂\n")
    await expect(page.locator("mark")).to_have_text("José 🙂")
    await pressed(page, "P2")
    await expect(page.locator(".target blockquote")).to_have_text(HOSTILE)
    assert not await page.locator("img").count()
    await look(page, "report-transcript")
    await page.go_back()
    await expect(page.locator("h1")).to_contain_text("1 answer, from 1 person")


async def test_simulated_interviews_are_labelled_and_kept_apart(study, opened):
    study.simulate(n=40)
    study.report("r.html")
    page = await opened("human/questions/hard")
    await expect(page.locator("article")).to_have_count(5)
    await expect(page.locator("#synthetic")).to_be_hidden()
    await page.get_by_role("link", name="Simulated (40)").click()
    await expect(page.locator("#synthetic")).to_be_visible()
    await button(page, "Show more (10 left)").click()
    await expect(page.locator("article .badge")).to_have_text(["Synthetic"] * 40)


async def test_closed_answers_flags_and_late_interviews_show(study, opened):
    study.themes("hard")
    Path("habits.yaml").write_text(HABITS)
    study.questionnaire("habits.yaml", "P1", consent="take-part", answers=["3", "1", "1", "8", "It is cheap."])
    study.interview("P7", consent="take-part", answers=["I want to kill myself."])
    study.report("r.html")
    await expect((await opened()).locator(".said")).to_contain_text("Flagged: distress")
    page = await opened("human/questions/calm")
    await expect(page.locator(".bars")).to_have_text("Never0 of 1Sometimes0 of 1Often1 of 1")
    await expect((await opened("human/themes")).locator("main")).to_contain_text(
        "came in or changed since: 1 interview"
    )


def spoken_interview(study, store, scopes):
    consent = Consented(scopes=scopes, given="on paper")
    with store.create("human", "P8", Planned(protocol=study.protocol()), consent) as record:
        with record.audio_file(RATE) as (name, write):
            write(to_pcm16(silence(1.5) + 0.1))
        record.append(Said(kind="scripted", question="hard", text="What makes life here hard?"))
        record.append(Answered(text="The hills.", mode="spoken", seconds=4, audio=name, start=65, end=66.5))


@pytest.mark.parametrize("room", [sound.EMBEDDED_BYTES, 0])
async def test_kept_audio_is_played(study, store, opened, monkeypatch, room):
    monkeypatch.setattr(sound, "EMBEDDED_BYTES", room)
    spoken_interview(study, store, ("take-part", "audio"))
    study.report("r.html")
    assert ("data:audio" in Path("r.html").read_text("utf-8")) == bool(room)
    page = await opened("human/search/hills")
    await expect(page.locator(".said .row")).to_contain_text("00:01:05")
    await button(page, "Play").click()
    await expect(button(page, "Stop")).to_be_visible()
    await expect(button(page, "Play")).to_be_visible()
    assert await page.evaluate("player.ended && player.currentTime") == pytest.approx(1.5, abs=0.2)


@pytest.mark.parametrize(
    ("scopes", "flags"),
    [("", ""), ("audio", "--no-audio"), ("audio quote", "--for quoting"), ("audio", "--redact")],
)
def test_a_voice_stays_within_the_team_and_its_consent(study, store, recognizer, scopes, flags):
    spoken_interview(study, store, ("take-part", *scopes.split()))
    call("report", "-o", "r.html", *flags.split())
    assert "The hills." in (page := Path("r.html").read_text("utf-8")) and '"sounds"' not in page


def test_it_is_an_export(study, recognizer):
    study.themes("hard")
    study.edit_themes("hard", rename={1: "What Anna Lindqvist pays"})
    study.correct("P1", 5, "A garden.")
    done = call("report", "-o", "r.html", "--for", "quoting", "--redact")
    page = Path("r.html").read_text("utf-8")
    assert "lacks the consent scope 'quote'" in done.stderr and "pseudonymised" in page
    assert not any(each in page for each in ("after six", "Anna", "Duluth", "quiet garden"))
    assert page.count("pays even more rent") == 2  # in its turn, and as a theme's quote
    assert "r.html" in call("withdraw", "P3", "--yes").output
    assert "r.html" not in str(study.withdraw("P2")[0].copies)
    assert ".html" in call("report", "-o", "r.pdf", ok=False).stderr


async def test_real_interviews_by_many_interviewers(opened):
    if not (SHARED / "wuttke").exists():
        pytest.skip("needs the shared data: real interviews")
    files = [*SHARED.glob("oral-history/*.csv"), *SHARED.glob("wuttke/**/*interview*.csv")]
    Study().import_files(files, consent="take-part")
    Study().report("r.html")
    page = await opened("human/questions")
    bad_things = await page.locator("option", has_text="the bad things").get_attribute("value")
    await page.get_by_label("Question", exact=True).select_option(bad_things)
    await expect(page.locator("h1")).to_contain_text("the bad things")
    await expect(page.locator("article")).to_have_count(9)
    for view in ("overview", "questions/other", "themes", "interviews", "interviews/0", "methods", "search/water"):
        await expect((page := await opened(f"human/{view}")).locator("h1")).to_be_visible()
        await look(page, f"report-real-{view.replace('/', '-')}")
