"""Studies from several computers, brought together."""

import json
import random
import shutil
from contextlib import suppress
from pathlib import Path

import pytest
from support import LIFE, SHORT, call, everything_in, killed_after

from voiceinterview import Study
from voiceinterview.errors import UserError
from voiceinterview.interview.events import Answered, Consented, Planned, Said, StatusChanged
from voiceinterview.records import log
from voiceinterview.records.invitations import Invitations
from voiceinterview.records.store import Store
from voiceinterview.study.researcher import Researcher

SCOPES = ("take-part", "audio", "quote", "agent")


def laptop(name):
    return Study(Path(name), model="scripted", researcher=Researcher(lambda _: None))


def copied(study, name):
    shutil.copytree(study.folder, name)
    return laptop(name)


def spoken_interview(study, code):
    planned, consent = Planned(protocol=SHORT), Consented(scopes=SCOPES, given="on paper")
    with Store(study.folder).create("human", code, planned, consent) as record:
        for question, (_, answer) in zip(SHORT.questions, LIFE, strict=True):
            record.append(Said(kind="scripted", question=question.id, text=question.text))
            with record.audio_file(16_000) as (name, write):
                write(f"{code} {question.id} sound.".encode().ljust(40))
            record.append(Answered(text=f"{answer} {code}{question.id}", mode="spoken", seconds=3, audio=name))
        record.append(StatusChanged(status="complete"))
    return record.folder.name


def contents(study):
    """Every file that holds part of the study. The order of a log of answers or queries means nothing."""
    files = (file for file in study.folder.rglob("*") if file.is_file() and not file.name.endswith("lock"))
    return {
        str(file.relative_to(study.folder)): (
            sorted(map(json.dumps, log.entries(file)))
            if file.name in ("persona.jsonl", "queries.jsonl")
            else file.read_bytes()
        )
        for file in files
    }


@pytest.fixture
def pair(store):
    """This study and a copy of it, with the id of their one interview."""
    record_id = spoken_interview(here := laptop(store.folder), "P1")
    return here, copied(here, "other"), record_id


def test_it_brings_records_audio_and_links_and_only_reads_the_other_folder(pair):
    here, there, _ = pair
    new = spoken_interview(there, "P2")
    (link,) = there.invite("P3")
    before, ours = contents(there), contents(here)
    assert f"{new}: added, with 3 recordings" in call("merge", "other", "--dry-run").output
    assert contents(here) == ours
    call("merge", "other")
    assert contents(here) == contents(there) == before
    assert here.invite("P3") == [link]
    assert "Nothing to change" in call("merge", "other").stdout


def test_a_withdrawal_wins_from_either_side_once_it_is_confirmed(pair):
    here, there, record_id = pair
    backup = copied(here, "backup")
    there.withdraw("P1")
    assert "--yes" in call("merge", "other", ok=False).output and here.knows("P1")
    call("merge", "other", "--yes")
    assert "still holds it" in call("merge", backup.folder).output
    assert [each.id for each in here.withdrawn()] == [record_id] and "bees" not in everything_in(here.folder)


def test_the_stricter_consent_wins_even_over_a_later_one(pair):
    here, there, record_id = pair
    there.consent("P1", revoke="audio")
    here.consent("P1", revoke="quote", grant="share")
    here.merge(there.folder)
    assert Store().consent(record_id).scopes == ("take-part", "agent")
    assert not list(here.folder.glob("*/audio/*"))


def test_what_was_struck_or_redacted_there_goes_here_too(pair, recognizer):
    here, there, _ = pair
    here.ask("Who told you of Maine?", "P1")
    there.strike("P1", 6)
    there.redact("P1", keep_audio=True)
    here.merge(there.folder)
    left = everything_in(here.folder)
    assert "p1 age sound" in left and not any(word in left for word in ("hives", "p1 work sound", "maine"))


def test_a_record_changed_on_both_sides_is_reported_and_kept_but_consent_still_narrows(pair):
    here, there, record_id = pair
    here.correct("P1", 2, "In Ohio.")
    there.correct("P1", 2, "In Iowa.")
    there.consent("P1", revoke="quote")
    assert "changed on both sides" in call("merge", "other", ok=False).output
    assert here.interviews()[0].turns[1].text == "In Ohio." and "quote" not in Store().consent(record_id).scopes


def test_a_damaged_record_does_not_hold_up_the_rest(pair):
    here, there, _ = pair
    (there.folder / spoken_interview(there, "P2") / "events.jsonl").write_text("x\n")
    spoken_interview(there, "P3")
    assert "left out" in call("merge", "other", ok=False).output
    assert here.knows("P3") and not here.knows("P2")


@pytest.mark.parametrize(("folder", "message"), [("none", "not a folder"), ("empty", "holds no"), (".", "own folder")])
def test_a_wrong_folder(pair, folder, message):
    Path("empty").mkdir()
    assert message in call("merge", folder, ok=False).output


def test_a_kill_at_any_point_cannot_leave_a_struck_answer_behind(pair):
    here, there, _ = pair
    here.ask("Do you keep bees in hives?", "P1")
    there.strike("P1", 6)
    for count in range(6):
        study = copied(here, f"try{count}")
        killed_after(count, lambda study=study: study.merge(there.folder))
        study.merge(there.folder)
        assert "twelve" not in everything_in(study.folder) and not list(study.folder.glob("*/persona.jsonl"))


def fieldwork(study, own, dice):
    """Any computer can change consent or take a withdrawal, but each edits only its `own` people's words."""
    for number in range(dice.randint(2, 6)):
        anyone, mine = dice.choice(["P0", "P1", "P2"]), dice.choice(own)
        actions = [
            (spoken_interview, study, new := f"{study.folder.name}{number}"),
            (study.invite, new),
            (study.revoke_links, dice.choice(["I0", "I1"])),
            (study.withdraw, dice.choice([anyone, "I1"])),
            (lambda code: study.consent(code, revoke=dice.choice(SCOPES[1:])), anyone),
            (lambda code: study.consent(code, grant="share"), anyone),
            (study.ask, f"What of {new}?", anyone),
            (study.correct, mine, dice.choice([2, 4]), f"Corrected on {new}."),
            (study.strike, mine, dice.choice([2, 6])),
        ]
        action, *arguments = dice.choice(actions)
        with suppress(UserError):  # such as a person who has withdrawn already
            action(*arguments)


@pytest.mark.parametrize("seed", range(25))
def test_any_order_repeated_or_interrupted_ends_in_the_same_study(seed):
    dice, start = random.Random(seed), laptop("start")
    for number in range(3):
        spoken_interview(start, f"P{number}")
    start.invite(["I0", "I1"])
    laptops = [copied(start, name) for name in "abc"]
    for number, each in enumerate(laptops):
        fieldwork(each, [f"P{number}"], dice)
    ends = []
    for number in range(3):
        first, *others = dice.sample(laptops, 3)
        study = copied(first, f"merged{number}")
        for other in [*others, *dice.sample(laptops, number)]:
            for _ in range(number):
                killed_after(dice.randrange(8), lambda study=study, other=other: study.merge(other.folder))
            assert not any("both sides" in step["outcome"] for step in study.merge(other.folder))
        ends.append(contents(study))
    assert ends[0] == ends[1] == ends[2]
    withdrawn = {stone.id for each in laptops for stone in each.withdrawn()}
    assert {each.id for each in study.interviews()} == {i.id for each in laptops for i in each.interviews()} - withdrawn
    for each in laptops:
        for interview in (i for i in each.interviews() if i.id not in withdrawn):
            assert set(Store(study.folder).consent(interview.id).scopes) <= set(interview.state.consent.scopes)
        ended = {link.token for link in Invitations(Store(each.folder)).all() if link.revoked}
        assert not any(link.is_valid for link in Invitations(Store(study.folder)).all() if link.token in ended)
