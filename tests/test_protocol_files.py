"""The project's own YAML and JSON, and `protocol show`."""

import json

import pytest
from click.testing import CliRunner

from voiceinterview.cli.main import cli
from voiceinterview.errors import UserError
from voiceinterview.protocol.languages import whisper_code
from voiceinterview.protocol.loader import dump_protocol, load_protocol

START = "name: study\nquestions:\n  - id: home\n    text: Where do you live?\n"
ALIAS_BOMB = "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 9}]\n" for n in range(12))


def load(tmp_path, text, name="study.yaml"):
    (tmp_path / name).write_text(text, "utf-8")
    return load_protocol(str(tmp_path / name))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (START + "    seconds: soon\n", "line 5: 'seconds' should be a valid integer"),
        (START + "    seconds: 1.000\n", "line 5: '1.000' has two readings"),
        (START + "    priority: 4\n", "line 5: 'priority' should be 1, 2 or 3"),
        (START + "    probe: Why?\n", "line 5: 'probe' is not a known key (did you mean 'probes'?)"),
        (START + "    text: Why?\n", "line 5: the key 'text' is given twice"),
        (START + "  - id: next\n", "line 5: 'text' is missing"),
        (START + "  - id: home\n    text: Why?\n", "line 5: 'id': the id 'home' is used by an earlier"),
        (START + "    aim: Two things: place and time\n", "line 5: not valid YAML: a colon"),
        (START + "    probes:\n      - Tell me: why?\n", "line 6: an item of 'probes' should be text"),
        (START + "    probes:\n      - What is your #1 wish?\n", "line 6: '#' starts a comment"),
        (START + "    probes:\n      - Why [brand] though?\n", "line 6: text in square brackets"),
        (START + "\taim: x\n", "line 5: not valid YAML: indent with spaces"),
        (START + "    aim: \x07" + " and more" * 9, "line 5: there is a control character"),
        (START + "    aim: \x07\n", "has control characters"),  # over 1% of its bytes, so chardet calls it binary
        (START + "    only_if: rents\n", "line 5: 'only_if': there is no condition named 'rents'"),
        (START + "    repeats: home\n", "line 5: 'repeats': 'home' is not the id of an earlier"),
        (START + "conditions:\n  a:\n    means: b\n    about: [hom]\n", "line 8: an item of 'about': no question"),
        (START + "conditions:\n  a:\n    means: b\n    false_if_said: ['(']\n", "line 8: an item of 'false_if_said'"),
        (START + "    options: [Town, Country]\n", "line 5: 'options': an interview asks only open questions"),
        (START + "    type: numeric\n", "line 5: 'type': an interview asks only open questions"),
        (START + "    task: moving\n", "line 5: 'task': an interview asks only open questions"),
        pytest.param(START + f"  - id: long\n    text: {'a' * 2001}\n", "line 6: 'text': it is longer", id="long"),
        (START + "language: Klingon\n", "line 5: 'Klingon' is not one language"),
        (START + "title: !!python/name:os.getcwd x\n", "line 5: tags are not read"),
        ("", "is not a protocol"),
        pytest.param(ALIAS_BOMB, "passes the limit", id="aliases"),
        pytest.param("a: &a [*a]", "passes the limit", id="cycle"),
        pytest.param("[" * 200_000, "nesting", id="nesting"),
    ],
)
def test_an_error_gives_the_file_and_line(tmp_path, text, message):
    with pytest.raises(UserError) as error:
        load(tmp_path, text)
    assert "study.yaml" in str(error.value) and message in str(error.value)


def test_words_that_yaml_would_convert_stay_words(tmp_path):
    protocol = load(tmp_path, "language: no\nquestions:\n- {id: no, text: Yes}\n- {id: 1.10, text: 'Hi. [Smile]'}\n")
    assert protocol.language == "no"
    assert [(q.id, q.text) for q in protocol.questions] == [("no", "Yes"), ("1.10", "Hi.")]


def test_json_with_tabs_and_escapes(tmp_path):
    text = json.dumps({"questions": [{"id": 1, "text": "Café 🙂?", "only_if": None}]}, indent="\t")
    assert load(tmp_path, text, "study.JSON").questions[0].text == "Café 🙂?"


@pytest.mark.parametrize("form", ["yaml", "json"])
def test_what_show_prints_loads_again(tmp_path, form):
    printed = CliRunner().invoke(cli, ["protocol", "show", "avp", f"--{form}"]).stdout
    assert load(tmp_path, printed, f"copy.{form}") == load_protocol("avp")


def test_dump_omits_defaults(tmp_path):
    assert dump_protocol(load(tmp_path, START + "    priority: 2\n")) == START


def test_an_open_question_is_stored_with_the_keys_of_format_1(tmp_path):
    stored = "id text seconds type block topic priority only_if repeats confirm known_if_said simpler aim probes"
    assert list(json.loads(load(tmp_path, START).model_dump_json())["questions"][0]) == stored.split()


def test_show_previews_conditions_and_what_was_left_out(tmp_path):
    file = tmp_path / "guide.md"
    file.write_text("1. Where do you live? [Be gentle]\n2. If renting: What do you pay?\n")
    preview = CliRunner().invoke(cli, ["protocol", "show", str(file)]).stdout
    assert "Only if: renting (judged by the model; asked when in doubt)" in preview
    assert "line 1: [Be gentle] (a note, not spoken)" in preview
    shown = json.loads(CliRunner().invoke(cli, ["protocol", "show", str(file), "--json"]).stdout)
    assert {"id", "text", "seconds", "probes"} <= shown["questions"][0].keys()
    assert shown["left_out"] == [{"line": 1, "where": "line 1", "text": "[Be gentle]", "reason": "a note, not spoken"}]


@pytest.mark.parametrize(
    ("code", "forms"),
    [
        ("en", ["EN", "en-US", "en_GB", "English", "English (US)", "American English", "eng"]),
        ("es", ["Spanish", "español", "Espanol", "es-419"]),
        ("zh", ["zh-Hant-TW", "Mandarin", "中文"]),
        ("no", ["nb-NO", "Norwegian"]),
        ("tl", ["Filipino", "Tagalog"]),
    ],
)
def test_languages_become_whisper_codes(code, forms):
    assert {whisper_code(form) for form in forms} == {code}


@pytest.mark.parametrize("language", ["English and Spanish", "en/es", "xx"])
def test_an_unclear_language_is_refused(language):
    with pytest.raises(ValueError, match="not one language"):
        whisper_code(language)


LIMITED = (
    START
    + """\
    follow-ups: No
  - id: kids
    text: Who minds them?
    only_if: If they have children
briefing: |
  We study homes [pilot].
  It informs planning.
avoid: pay, faith
Follow-Ups: Approved
"""
)


def test_limits(tmp_path):
    protocol = load(tmp_path, LIMITED)
    assert (protocol.briefing, protocol.avoid) == ("We study homes [pilot].\nIt informs planning.", ("pay", "faith"))
    assert list(map(protocol.follow_ups_of, protocol.questions)) == ["none", "approved"]
    assert load(tmp_path, START + "avoid:\n  - pay, tips\n").avoid == ("pay, tips",)


def test_unset_limits_are_not_stored(tmp_path):
    assert not {"briefing", "avoid", "follow_ups"} & json.loads(load(tmp_path, START).model_dump_json()).keys()


@pytest.mark.parametrize(
    "text",
    [
        "    only_if: rents a flat\n",
        "    only_if: 'If rents a flat:'\n",
        "    only_if: rents\nconditions:\n  rents: rents a flat\n",
    ],
)
def test_a_condition_in_plain_words(tmp_path, text):
    protocol = load(tmp_path, START + text)
    assert protocol.conditions[protocol.questions[0].only_if].means == "rents a flat"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("follow-ups: yes\n", "line 5: 'follow_ups' should be 'free', 'approved' or 'none', not 'yes'"),
        ("follow-ups: none\nfollow_ups: free\n", "line 6: the key 'follow_ups' is given twice"),
        ("    only_if: has a jbo\nconditions:\n  has-a-job: works\n", "line 5: .*did you mean 'has-a-job'"),
        pytest.param(f"briefing: {'a' * 8001}\n", "line 5: 'briefing' should have at most 8000", id="long"),
    ],
)
def test_errors_in_limits(tmp_path, text, message):
    with pytest.raises(UserError, match=message):
        load(tmp_path, START + text)


def test_show_gives_the_limits(tmp_path):
    protocol = load(tmp_path, LIMITED)

    def show(*flags):
        return CliRunner().invoke(cli, ["protocol", "show", str(tmp_path / "study.yaml"), *flags]).stdout

    preview, shown = show(), json.loads(show("--json"))
    for part in (
        "We study homes",
        "Avoid: pay; faith",
        "Follow-ups: approved",
        "   Follow-ups: none",
        "kids: no probes",
    ):
        assert part in preview
    assert shown["judged_by_model"] == ["they-have-children"]
    assert [each["question"] for each in shown["warnings"]] == ["kids"]
    assert load(tmp_path, show("--yaml"), "copy.yaml") == load(tmp_path, show("--json"), "copy.json") == protocol
