"""One conversation, laid out as the tools of the field write it."""

import json
import random
from pathlib import Path

import pytest
from support import call, printed

from voiceinterview.records.store import Store

Q1, A1, Q2, A2 = "When did the ferry stop?", "In my last year at school.", "And after that?", "We drove round."
TALK = [("interviewer", Q1), ("respondent", A1), ("interviewer", Q2), ("respondent", A2)]
ROLES, NAMES = ("Interviewer", "Respondent"), ("Ida Moss", "Tor Vik")


def each_turn(layout, labels=ROLES, before="", after=""):
    """The turns begin at 1, 11, 21 and 31 seconds."""
    turns = (layout.format(who=labels[n % 2], said=said, s=f"{n}1") for n, (_, said) in enumerate(TALK))
    return before + "".join(turns) + after


def read(name, text, *options):
    Path(name).write_text(text, "utf-8")
    done = call("import", name, *options, "--json")
    return [Store().read(each["id"]) for each in json.loads(done.stdout)], done.stderr


def talk(state):
    return [(turn.speaker, " ".join(turn.text.split())) for turn in state.turns]


TIMED = {
    "noscribe.txt": each_turn("{who}: [00:00:{s}] {said}\n\n", ("S00", "S01")),
    "noscribe.html": each_turn('<p><a name="ts_{s}000_{s}900_{who}">{who}: {said}</a></p>', ("S00", "S01")),
    "atrain.txt": each_turn("\n{who}\n[00:00:{s}] - {said}\n", ("SPEAKER_00", "SPEAKER_01"), "Transcription for a1\n"),
    "zoom.txt": each_turn("[{who}] 00:00:{s}\n{said}\n\n", NAMES),
    "teams.md": each_turn("**{who}** 0:{s}\n{said}\n\n", NAMES),
    "words.txt": each_turn("{who} {s} seconds\n{said}\n\n", NAMES),
    "time-first.txt": each_turn("(00:{s}) {who}: {said}\n"),
    "talkbank.cha": each_turn(
        "*{who}:\t{said} \x15{s}000_{s}900\x15\n%com:\tsoftly\n",
        ("INV", "PAR"),
        "@Begin\n@Participants:\tINV Investigator, PAR Participant\n",
        "@End\n",
    ),
}
PLAIN = {
    "front.md": each_turn("{who}: {said}\n\n", before="---\ntitle: Ferries\ninterviewer: Ida Moss\n---\n"),
    "headings.md": each_turn("### {who}\n{said}\n\n"),
    "sections.md": each_turn("## Part {s}\n\n**{who}:** {said}\n\n"),
    "brackets.txt": each_turn("[{who}] {said}\n"),
    "braces.txt": each_turn("{{{who}}} {said}\n"),
    "whisperx.txt": each_turn("[{who}]: {said}\n", ("SPEAKER_00", "SPEAKER_01")),
    "one-line.txt": each_turn("{who}: {said} ", ("Speaker 1", "Speaker 2")),
    "hashed.txt": each_turn("{who}: {said} #00:00:{s}-4#\n\n", ("I", "B")),
    "qualcoder.txt": each_turn("{who}: {said} [00:00:{s}]\n"),
    "tapes.txt": each_turn("{who}: {said}\n[END OF TAPE 1, SIDE A]\n", before="Date: 3 May 1971\nPlace: Oban\n"),
    "slip.txt": f"Interviewer: {Q1}\nRespondent: {A1}\nInterviewer; {Q2}\nRespondnet: {A2}\n",
    "varies.txt": f"Interviewer: {Q1}\nParticipant 4: {A1}\nInterviewer: {Q2}\nParticipant: {A2}\n",
    "initials.txt": f"Ida Moss: {Q1}\nTor Vik: {A1}\nIM: {Q2}\nTV: {A2}\n",
    "overlap.txt": f"S00: {Q1}\nS01: {A1} //S00: {Q2}// {A2}\n",
    "rich.rtf": each_turn(r"\b {who}:\b0  {said}\par ", before=r"{\rtf1\ansi ", after="}"),
    "markup.vtt": each_turn("\n00:{s}.000 --> 00:{s}.900\n<v {who}><i>{said}</i><br>\n", before="WEBVTT\n"),
    "colons.csv": f"speaker,text\nInterviewer:,{Q1}\nRespondent,{A1}\nInterviewer,{Q2}\nRespondent:,{A2}\n",
}
UNLABELLED = {
    "lines.txt": each_turn("{said}\n"),
    "no-voice.vtt": each_turn("\n00:{s}.000 --> 00:{s}.900\n<v >{said}\n", before="WEBVTT\n"),
    "timed.csv": each_turn("{s},{said}\n", before="start,text\n"),
}


@pytest.mark.parametrize("space", [" ", "\xa0"], ids=["spaces", "no-break spaces"])
@pytest.mark.parametrize("name", TIMED | PLAIN)
def test_each_layout_gives_the_same_turns(name, space):
    text = (TIMED | PLAIN)[name]
    (state,), _ = read(name, text if name.endswith(("rtf", "html")) else text.replace(" ", space))
    assert talk(state) == TALK
    assert name in PLAIN or [turn.start for turn in state.turns] == [1, 11, 21, 31]
    assert state.started.participant is None


@pytest.mark.parametrize("name", UNLABELLED)
def test_unlabelled_lines_need_a_rule(name):
    Path(name).write_text(UNLABELLED[name])
    assert "--unlabelled" in call("import", name, ok=False).output
    (state,), _ = read(name, UNLABELLED[name], "--unlabelled", "questions")
    assert talk(state) == TALK


def test_a_whole_interview_in_each_cell():
    cell = each_turn("{who}: {said}\n", ("AI", "User"))
    states, _ = read(
        "a.csv", f'id,transcript\n1,"{cell}"\n2,"{cell.replace("ferry", "mill").replace("AI", "Assistant")}"\n'
    )
    assert [len(each.turns) for each in states] == [4, 4] and talk(states[0]) == TALK


def test_qualtrics_header_rows_are_no_interviews():
    ids = ",".join(f'"{{""ImportId"":""{name}""}}"' for name in ("_recordId", "QID1_TEXT", "QID2_TEXT"))
    (state,), _ = read("a.csv", f"ResponseId,Q1,Q2\nResponse ID,{Q1},{Q2}\n{ids}\nR_1x,{A1},{A2}\n")
    assert talk(state) == TALK


def test_a_dry_run_shows_all_that_is_left_out(store):
    Path("a.txt").write_text(PLAIN["tapes.txt"])
    shown = call("import", "a.txt", "--dry-run").output
    assert all(text in shown for text in ("3 May 1971", "Oban", "END OF TAPE 1")) and not store.folder.exists()


@pytest.mark.parametrize("encoding", ["mac_roman", "cp1250"])
def test_an_old_encoding_is_read_rightly_or_refused(encoding):
    answer = {"mac_roman": "At Zoë’s crêperie – “for now”.", "cp1250": "W Gdańsku, koło starego żurawia."}[encoding]
    Path("a.txt").write_text(f"Interviewer: {Q1}\nRespondent: {answer}\n", encoding)
    done = call("import", "a.txt", "--json", ok=None)
    assert "encoding" in done.output if done.exit_code else answer in call("show", "--all").stdout


async def test_a_pdf_loses_its_page_furniture_and_keeps_its_long_answers():
    long = " ".join(random.Random(0).choices(A1.lower().split() + Q1[:-1].lower().split(), k=2000))
    await printed("a.pdf", each_turn("<p><b>{who}:</b> {said}</p>").replace(A1, long))
    (result,) = json.loads(call("import", "a.pdf", "--json").stdout)
    assert talk(Store().read(result["id"])) == [TALK[0], ("respondent", long), *TALK[2:]]
