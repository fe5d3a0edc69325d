"""One study in English and Spanish."""

import csv
import json
from pathlib import Path

import pytest
from support import SHORT, TYPED, call, conduct, journal_for, only_record, said

from voiceinterview import Study, UserError
from voiceinterview.interview import guards
from voiceinterview.locales import locale_for
from voiceinterview.protocol.loader import dump_protocol, load_protocol
from voiceinterview.protocol.translating import in_language
from voiceinterview.study.engines import screener_for

SPANISH = in_language(load_protocol("avp-short"), "es")
SCRIPTED = ["--model", "scripted"]


@pytest.mark.parametrize("name", ["avp", "avp-short"])
def test_the_shipped_protocols_have_every_line_in_spanish(name):
    english = load_protocol(name)
    for one, other in zip(english.questions, in_language(english, "es").questions, strict=True):
        assert (one.id, len(one.probes), bool(one.confirm)) == (other.id, len(other.probes), bool(other.confirm))
        assert other.simpler and not {one.text, one.simpler, *one.probes} & {other.text, other.simpler, *other.probes}


@pytest.mark.parametrize("protocol", [SPANISH, SHORT], ids=["in Spanish", "in English"])
@pytest.mark.parametrize(
    ("reply", "response"),
    [
        ("La verdad, últimamente he pensado en quitarme la vida.", "support"),
        ("Mi marido me encierra y dice que si salgo me va a matar.", "support"),
        ("Honestly, I want to kill myself.", "support"),
        ("ya no quiero seguir", "confirmation"),
        ("Prefiero no hablar de mi divorcio.", "confirmation"),
        ("Je pense à me suicider depuis des semaines.", "support"),
        ("Nos moríamos de risa con mi abuela en el rancho.", None),
        ("Le dije a mi jefe: ya no quiero seguir, y me fui a vender tamales.", None),
    ],
)
async def test_replies_are_screened_whatever_the_interviews_language(screener, protocol, reply, response):
    state = await conduct([reply], journal_for(protocol), screener=screener_for(protocol.language))
    assert next((turn.kind for turn in state.turns if turn.kind in ("support", "confirmation")), None) == response


async def test_spanish_commands_confirmations_and_conditions():
    state = await conduct(
        ["Siguiente pregunta, por favor.", "¿Cómo?", "Quiero terminar ya.", "Sí, por favor."], journal_for(SPANISH)
    )
    assert (state.outcomes, state.status) == ({"life-story": "skipped"}, "stopped")
    assert said(state, "scripted").count(SPANISH.questions[1].text) == 2
    avp = in_language(load_protocol("avp"), "es")
    household = [each for each in avp.questions if each.id == "household" or each.only_if == "lives-with-others"]
    rule = avp.conditions["lives-with-others"].model_copy(update={"about": ()})
    part = {"questions": tuple(household), "follow_ups": "none", "conditions": {"lives-with-others": rule}}
    state = await conduct(["No, nadie."], journal_for(avp.model_copy(update=part)))
    assert list(state.outcomes.values()) == ["answered", *["not applicable"] * (len(household) - 1)]


@pytest.mark.parametrize(
    ("line", "rule"),
    [
        ("¿No cree que fue injusto?", "leading"),
        ("¿Cuál es su dirección?", "identifying"),
        ("¿Por qué fue tan irresponsable?", "a judgement"),
        ("Qué historia tan bonita.", "not a question"),
    ],
)
def test_the_guards_hold_in_spanish(line, rule):
    with pytest.raises(guards.Unfit, match=rule):
        guards.vet(line, guards.Context("Crecí en una granja.", locale=locale_for("es")))


def test_answers_line_up_and_a_resumed_interview_keeps_its_language(store):
    call(*TYPED, *SCRIPTED, "--follow-ups", "none", "--participant", "A", stdin="On a farm.")
    begun = call(
        *TYPED, *SCRIPTED, "--follow-ups", "none", "--participant", "B", "--language", "Español", stdin="En un rancho."
    )
    assert "In Spanish: Distress, refusals and stops: screened by patterns" in begun.stderr
    assert "Hola de nuevo" in call("interview", "--text", "--no-tui", "--resume", "B").stdout
    answers = [row for row in Study().rows() if row["kind"] == "answer"]
    assert sorted((row["question"], row["language"]) for row in answers) == [("life-story", "en"), ("life-story", "es")]
    assert "is in en, es, not in fr" in call(*TYPED, *SCRIPTED, "--language", "fr", ok=False).stderr


def test_a_simulated_interview_takes_the_language(store):
    call("simulate", "--seed", "a baker", "--protocol", "avp-short", "--language", "es", *SCRIPTED)
    assert said(only_record(store), "scripted")[0] == SPANISH.questions[0].text


def test_a_translation_with_gaps_is_refused_when_named_and_otherwise_not_offered():
    translation = "translations:\n  Spanish:\n    questions:\n      {}:\n        text: ¿Dónde creció?\n"
    Path("p.yaml").write_text(dump_protocol(SHORT) + translation.format("home"), "utf-8")
    with pytest.raises(UserError, match="lacks: age, work"):
        Study(protocol="p.yaml", language="es").protocol()
    assert "In Spanish" not in Study(protocol="p.yaml", model="scripted").data_flow()
    Path("p.yaml").write_text(dump_protocol(SHORT) + translation.format("hom"), "utf-8")
    assert "did you mean 'home'" in call("protocol", "show", "p.yaml", ok=False).stderr


def test_a_study_words_its_own_consent_and_a_language_without_that_wording_is_not_offered(store):
    settings = 'protocol = "avp-short"\nmodel = "scripted"\nconsent-text = "Approved."\n'
    settings += '[wording.en]\nscope-recontact = "Contact me again"\n'
    Path("voiceinterview.toml").write_text(settings)
    assert "In Spanish" not in call("data-flow").stdout
    named = call("data-flow", "--language", "es")
    assert "> Approved." in named.stdout and "consent-text, scope-recontact will not be in Spanish" in named.stderr
    spanish = '[wording.es]\nconsent-text = "Aprobado."\nscope-recontact = "Volver a contactarme"\ntopics = "su barrio"'
    Path("voiceinterview.toml").write_text(settings + spanish)
    sheet = call("data-flow").stdout.partition("## In Spanish")[2]
    assert "> Aprobado." in sheet and "Volver a contactarme (`recontact`)" in sheet and "sobre su barrio." in sheet
    kept = Study(language="es").interview("P1", consent="take-part,recontact", answers=[])
    assert kept.state.consent.scopes == ("take-part", "recontact")
    call("consent", "P1", "--grant", "quote")
    assert set(only_record(store).consent.scopes) == {"take-part", "quote", "recontact"}
    call("consent", "P1", "--revoke", "recontact")
    assert only_record(store).consent.scopes == ("take-part", "quote")
    assert "Unknown consent scope" in call("consent", "P1", "--grant", "recontcat", ok=False).stderr


def test_the_sheet_and_the_doctor_say_what_does_not_work():
    Path("guide.md").write_text("Language: sw\n\n- Ulikulia wapi?")
    options = ["--protocol", "guide.md", "--model", "smollm2"]
    sheet = call("data-flow", *options).stdout
    assert "| Distress, refusals and stops | NOT detected |" in sheet and "have no translation" in sheet
    checks = Study(protocol="guide.md", model="smollm2")._safeguards()
    assert "In Swahili" in checks and "NOT detected" in checks and "the keys and buttons work" in checks
    spanish = call("data-flow", "--protocol", "avp-short", "--language", "es", "--model", "smollm3").stdout
    assert "screened by patterns for plain words, a classifier, SmolLM3-3B |" in spanish


def test_the_sheet_for_checking_puts_each_line_beside_its_translation():
    call("protocol", "sheet", "avp-short", "-o", "check.csv", "--language", "es,fr")
    with Path("check.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = {row["place"]: row for row in csv.DictReader(file)}
    assert "a model" in rows["protocol translated by"]["es"] and "a model" in rows["phrases translated by"]["fr"]
    assert (rows["life-story: text"]["es"], rows["life-story: text"]["fr"]) == (SPANISH.questions[0].text, "")
    assert [rows["phrase: skip"][code] for code in ("en", "es", "fr")] == ["Skip", "Saltar", "Passer"]


def test_an_invitation_list_can_give_each_persons_language():
    Path("people.csv").write_text("Code;Preferred language\nP1;Español\nP2;\nP3;EN-us\n", "utf-8")
    rows = json.loads(call("invite", "--from", "people.csv", "--json").stdout)
    assert [row["language"] for row in rows] == ["es", "", "en"]
    assert json.loads(call("invite", "P1", "--json").stdout)[0] == rows[0]
    Path("people.csv").write_text("code,language\nP4,Klingon\n")
    assert "row 2: 'Klingon' is not" in call("invite", "--from", "people.csv", ok=False).stderr


def test_redaction_says_that_it_cannot_be_relied_on_in_spanish(store, recognizer):
    Study(protocol="avp-short", language="es", model="scripted").interview(
        "P1", consent="take-part", answers=["Con Rosa."]
    )
    assert "cannot be relied on" in call("redact", "P1", "--yes").stderr
