"""What is corrected out, struck, redacted or withdrawn stays removed, whatever happens to the data folder."""

import errno
import os
import random
import shutil
import zipfile
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest
from support import SHORT, call, everything_in, killed_after

from voiceinterview import Study, UserError
from voiceinterview.interview.events import Answered, Consented, Planned, Said, Started, StatusChanged
from voiceinterview.models.scripted import ScriptedModel
from voiceinterview.records import log
from voiceinterview.records.store import Store
from voiceinterview.study.researcher import Researcher

EVERYTHING = ("take-part", "quote", "agent", "share")


@pytest.fixture
def study(store):
    return Study(store.folder, model="scripted", researcher=Researcher(lambda _: None))


@pytest.fixture
def prompts(monkeypatch):
    """All that the model is sent. It replies with all of that, as the worst model might."""
    sent, generate = [], ScriptedModel._generate

    async def parrot(model, request):
        sent.append(" ".join(message["content"] for message in request.messages))
        reply = await generate(model, request)
        return type(reply)(sent[-1][-3000:]) if request.task == "persona" else reply

    monkeypatch.setattr(ScriptedModel, "_generate", parrot)
    return sent


def interviewed(study, code, *places, days_ago=0):
    """Turn 2, and every fourth after it, names a place that the next line repeats."""
    started = Started(id=f"id-{code}", origin="human", participant=code, at=datetime.now(UTC) - timedelta(days_ago))
    events = [started, Planned(protocol=SHORT), Consented(scopes=EVERYTHING, given="on paper")]
    for question, place in zip(SHORT.questions, places, strict=False):
        events.append(Said(kind="scripted", question=question.id, text=question.text))
        events.append(Answered(text=f"I lived in {place} then.", mode="typed", seconds=3))
        events.append(Said(kind="follow-up", question=question.id, text=f"What was {place} like?"))
        events.append(Answered(text="It was quiet.", mode="typed", seconds=3))
    Store(study.folder).create_from([*events, StatusChanged(status="complete")]).close()
    return study.folder / started.id


def exported(study, format, purpose="sharing"):
    study.export(format, file := Path(f"out.{format}"), purpose=purpose)
    if format != "qdpx":
        return file.read_text("utf-8")
    with zipfile.ZipFile(file) as project:
        return " ".join(project.read(name).decode() for name in project.namelist())


REMOVALS = {
    "strike": lambda study: study.strike("P1", 2),
    "correct": lambda study: study.correct("P1", 2, "I lived in a town then."),
    "redact": lambda study: study.redact("P1", add="Oakhaven"),
}


@pytest.mark.parametrize("how", REMOVALS)
def test_an_open_persona_forgets_at_once(study, prompts, recognizer, how):
    interviewed(study, "P1", "Oakhaven", "Elmwick")
    persona = study.persona("P1")
    with persona.task():
        persona.ask("Where was that?", remember=True)
        REMOVALS[how](study)
        prompts.clear()
        persona.ask("And then?")
    assert "quiet" in prompts[-1] and "Oakhaven" not in f"{prompts} {[each.model_dump() for each in persona.answers]}"


@pytest.mark.parametrize(
    "removal", [REMOVALS["strike"], lambda study: study.withdraw("P1")], ids=["strike", "withdraw"]
)
def test_so_does_a_survey_under_way(study, prompts, monkeypatch, removal):
    interviewed(study, "P1", "Oakhaven", "Elmwick")
    Path("i.yaml").write_text("items:\n" + "".join(f"- {{id: i{n}, text: Why {n}, type: text}}\n" for n in range(3)))
    generate, before = ScriptedModel._generate, []

    async def interrupted(model, request):
        reply = await generate(model, request)
        if "Why 1" in prompts[-1] and request.task == "persona" and not before:
            before.append(len(prompts))
            removal(study)
        return reply

    monkeypatch.setattr(ScriptedModel, "_generate", interrupted)
    with suppress(UserError):
        study.survey("i.yaml", "P1", "out.csv")
    assert "oakhaven" not in f"{prompts[before[0] :]} {everything_in(Path.cwd())}".lower()


@pytest.mark.parametrize("format", ["json", "qdpx"])
def test_a_word_corrected_out_of_an_imported_question_is_not_shared(study, format):
    Path("P1.txt").write_text("Interviewer: How was life in Oakhaven?\nRespondent: Slow.\n")
    study.import_files("P1.txt", consent=EVERYTHING)
    study.correct("P1", 1, "How was life there?")
    assert "life there" in (text := exported(study, format)) and "Oakhaven" not in text


@pytest.mark.parametrize("how", ["strike", "correct"])
def test_a_human_interviewers_next_line_goes_with_the_words_it_repeats(study, how):
    Path("P1.txt").write_text("Q: Where to?\nA: To Oakhaven.\nQ: And why was it Oakhaven?\nA: For work.\n")
    study.import_files("P1.txt", consent=EVERYTHING)
    REMOVALS[how](study)
    assert "For work" in (text := exported(study, "json")) and "Oakhaven" not in text


@pytest.mark.parametrize("how", [*REMOVALS, "revoke"])
def test_an_older_copy_put_back_is_refused_until_the_change_is_made_again(study, recognizer, how):
    change = REMOVALS.get(how, lambda study: study.consent("P1", revoke="quote"))
    shutil.copytree(folder := interviewed(study, "P1", "Oakhaven"), "backup")
    change(study)
    shutil.rmtree(folder)
    shutil.copytree("backup", folder)
    assert "older copy" in call("show", "P1", ok=False).output and not study.search("Oakhaven")
    change(study)
    assert "quiet" in exported(study, "txt")


@pytest.mark.parametrize("format", ["txt", "docx", "md", "csv", "json", "html", "vtt", "srt"])
def test_our_own_export_does_not_bring_a_withdrawn_person_back(study, format):
    interviewed(study, "P1", "Oakhaven")
    study.export(format, f"out.{format}")
    study.withdraw("P1")
    assert "withdrawn" in study.import_files(f"out.{format}")[0]["outcome"] and not study.interviews()


def test_an_edited_export_that_was_imported_goes_with_its_person(study):
    interviewed(study, "P1", "Oakhaven")
    Path("edited.txt").write_text(exported(study, "txt").replace("quiet", "calm"))
    assert study.import_files("edited.txt", participant="X1")[0]["outcome"] == "imported"
    study.withdraw("id-P1")
    assert "oakhaven" not in everything_in(study.folder)


def test_the_studys_period_holds_for_a_record_with_no_date(study):
    interviewed(study, "P1", "Oakhaven", days_ago=40).rename(study.folder / "second visit")
    shutil.copytree(study.folder / "second visit", study.folder / "second visit copy")
    Path("voiceinterview.toml").write_text('retention-days = 30\nmodel = "scripted"')
    for command in (["export", "--format", "txt", "-o", "a.txt"], ["ask", "-q", "Why?"], ["show"]):
        assert "could be used until" in call(*command, "second visit", ok=False).output
    assert "No interview" in call("search", "Oakhaven").stdout
    call("purge", "--yes")
    assert "oakhaven" not in everything_in(study.folder)


def test_withdrawal_reaches_strays_and_doctor_names_them_first(study):
    folder, _ = interviewed(study, "P1", "Oakhaven"), interviewed(study, "P2", "Elmwick")
    study.invite("P3")
    for question in ("Have you been to Oakhaven?", "Do you know P1?", "Do you own a car?"):
        study.ask(question, "P2")
    study.export("txt", "out.txt")
    Path(".writing-x1").write_text("Oakhaven")
    for name in ("id-P1 copy", "old/visit", ".imp-123"):
        shutil.copytree(folder, study.folder / name)
    shutil.copy(study.folder / "queries.jsonl", study.folder / "queries (conflicted copy).jsonl")
    shutil.copy(folder / "events.jsonl", folder / "events (conflicted copy).jsonl")
    checks = study.doctor()
    report = next(each for each in checks if each["check"] == "data")
    assert report["status"] == "problem"
    assert all(name in report["detail"] for name in ("id-P1 copy", "old", ".imp-123", "events (conf", "queries (conf"))
    hidden = interviewed(study, "P4", "Ashby").rename(study.folder / ".set aside")
    os.utime(hidden, (0, 0))
    study.withdraw("P1")
    assert hidden.exists()
    for place in ("invitations", "withdrawn"):
        (study.folder / place / "._a.json").write_bytes(b"\0\5\x16\7")
    left = everything_in(Path.cwd() / "recordings")
    assert "oakhaven" not in left and "know p1" not in left and not Path(".writing-x1").exists()
    assert [each.question for each in study.persona("P2").answers] == ["[withdrawn]"] * 2 + ["Do you own a car?"]
    assert len(study.withdrawn()) == len(study.invite("P3")) == 1


def test_a_folders_name_is_not_its_person(study):
    interviewed(study, "P1", "Oakhaven").rename(study.folder / "visit")
    study.export("txt", "out.txt")
    study.withdraw("visit")
    assert "withdrawn" in study.import_files("out.txt")[0]["outcome"]
    interviewed(study, "P2", "Elmwick").rename(study.folder / "id-P1")
    assert [each.participant for each in study.interviews()] == ["P2"] and "Elmwick" in exported(study, "txt")


def test_withdrawal_works_on_a_full_disk(study, monkeypatch):
    folder = interviewed(study, "P1", "Oakhaven")
    study.ask("Was it Oakhaven?", "P1")
    replace = log.replace

    def full(path, data):
        if folder.exists() or path.name == "queries.jsonl":
            raise OSError(errno.ENOSPC, "No space left on device")
        replace(path, data)

    monkeypatch.setattr(log, "replace", full)
    study.withdraw("P1")
    assert "oakhaven" not in everything_in(study.folder) and study.withdrawn()[0].consent


def test_settings_nested_too_deeply():
    Path("voiceinterview.toml").write_text(f"hints = {'[' * 5000}{']' * 5000}")
    assert "voiceinterview.toml is nested too deeply" in call("invite", "P1", ok=False).output


class Fieldwork:
    """Each step is something that can happen to a study. It keeps what should be gone, to look for it everywhere."""

    def __init__(self, study, dice, prompts):
        self.study, self.dice, self.prompts = study, dice, prompts
        self.places, self.backups, self.exports, self.personas = {}, [], [], []
        self.removed, self.corrected, self.withdrawn = set(), set(), set()

    def someone(self):
        code, number = self.dice.choice(sorted(self.places)), self.dice.randrange(3)
        return code, 2 + 4 * number, self.places[code][number]

    def interview(self):
        code = f"P{len(self.places)}"
        self.places[code] = ["Z" + "".join(self.dice.choices("bcdfghklmnprt", k=8)) + "on" for _ in range(3)]
        interviewed(self.study, code, *self.places[code])
        self.personas.append(self.study.persona(code))

    def correct(self):
        code, turn, place = self.someone()
        self.study.correct(code, turn, "I lived far away then.")
        self.corrected.add(place)

    def strike(self):
        code, turn, place = self.someone()
        self.study.strike(code, turn)
        self.removed.add(place)

    def redact(self):
        code, _, place = self.someone()
        self.study.redact(code, add=place)
        self.removed.add(place)

    def withdraw(self):
        self.study.withdraw(self.someone()[0])

    def kill(self):
        step = self.dice.choice([self.withdraw, self.withdraw, self.strike, self.redact, self.merge, self.reimport])
        killed_after(self.dice.randrange(6), step)

    def copy(self):
        with suppress(IndexError, OSError):
            folder = self.dice.choice(sorted(self.study.folder.glob("[iv]*/events.jsonl"))).parent
            name = self.dice.choice([f"{folder.name} copy", f"visit {self.dice.random()}"])
            self.dice.choice([shutil.copytree, shutil.move])(folder, folder.with_name(name))

    def conflict(self):
        with suppress(IndexError):
            file = self.dice.choice(sorted(f for f in self.study.folder.rglob("*.jsonl") if "conflict" not in f.name))
            shutil.copy(file, file.with_stem(f"{file.stem} (conflicted copy)"))

    def back_up(self):
        self.backups.append(shutil.copytree(self.study.folder, f"backup{len(self.backups)}"))

    def restore(self):
        shutil.copytree(self.dice.choice(self.backups), self.study.folder, dirs_exist_ok=True)

    def merge(self):
        self.study.merge(self.dice.choice(self.backups))

    def export(self):
        format = self.dice.choice(["txt", "csv", "json"])
        self.study.export(format, file := f"export{len(self.exports)}.{format}")
        self.exports.append(file)

    def reimport(self):
        self.study.import_files(self.dice.choice(self.exports), consent=EVERYTHING)

    def ask(self):
        self.dice.choice(self.personas).ask("Where did you live?", remember=True)

    def check(self):
        self.study.interviews()  # any command will do
        self.withdrawn |= {place for stone in self.study.withdrawn() for place in self.places.get(stone.id[3:], ())}
        assert not [place for place in self.withdrawn if place.lower() in everything_in(self.study.folder)]
        self.prompts.clear()
        inward, outward = [str(self.study.search("lived")), call("show", "--all", "--json").stdout], [self.prompts]
        for produce in (
            *(lambda format=format: exported(self.study, format) for format in ("json", "qdpx")),
            lambda: self.study.answers(),
            *(lambda persona=persona: persona.ask("And then?").model_dump() for persona in self.personas),
        ):
            with suppress(UserError):
                outward.append(produce())
        assert not [place for place in self.removed | self.withdrawn if place in f"{inward} {outward}"]
        assert not [place for place in self.corrected if place in str(outward)]
        return sum(place in str(outward) for places in self.places.values() for place in places)


@pytest.mark.parametrize("seed", range(10))
def test_after_any_sequence_a_removed_word_is_in_no_output(study, prompts, recognizer, seed):
    work = Fieldwork(study, dice := random.Random(seed), prompts)
    for step in (work.interview, work.interview, work.back_up, work.export):
        step()
    assert work.check() == 6
    names = "interview correct strike redact withdraw kill kill copy conflict back_up restore merge export reimport ask"
    for name in dice.choices(names.split(), k=20):
        print(name)
        with suppress(UserError):
            getattr(work, name)()
        work.check()
