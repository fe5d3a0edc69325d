"""The languages' folders, and text in any script."""

import re
from pathlib import Path
from typing import get_args

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import call, only_record, said

from voiceinterview.errors import UserError
from voiceinterview.interview import guards
from voiceinterview.locales import all_locales, catalog, locale_for
from voiceinterview.protocol.loader import read_guide
from voiceinterview.protocol.readers.cues import Role
from voiceinterview.text import last_words, sentences, word_count, words
from voiceinterview.voice.tts.choose import load_voice

PACKAGE = catalog.TEMPLATE.parents[2]


def add_folder(code, **files):
    for name, text in files.items():
        (file := Path("locales", code, name.replace("_", "."))).parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text, "utf-8")


@pytest.mark.parametrize("code", ["es", "fr", "de"])
def test_each_translation_is_whole_current_and_marked_as_a_models(code):
    entries, translator = catalog._entries(PACKAGE / "locales" / code / catalog.FILE)
    assert {key: entry.source for key, entry in entries.items() if entry.text} == catalog.source_phrases()
    assert "a model" in translator


def test_every_pattern_compiles_and_has_an_english_counterpart_or_is_a_part():
    of_guides = {f"guide-{name}" for name in (*get_args(Role), "instruction", "housekeeping")}  # English is in `cues`
    for locale in all_locales():
        written = (locale.folders[0] / "rules.yaml").read_text("utf-8")
        for name in locale.rules.patterns:
            is_used = locale_for().has(name) or f"<{name}>" in written or name in of_guides
            assert locale.pattern(name).pattern and is_used, name


def test_no_code_outside_the_folders_tests_for_english_or_uses_a_phrase_that_is_missing():
    files = [file for pattern in ("*.py", "*.js", "pages/*.html") for file in PACKAGE.rglob(pattern)]
    code = "\n".join(file.read_text("utf-8") for file in files if "locales" not in file.parts)
    assert not re.findall(r"""[!=]= ["']en["']|= ["']en["']""", code)
    used = set(re.findall(r"""(?:\b_?say\(|\b_?phrase\(|\bt\[)["']([a-z-]+)["']""", code))
    assert len(used) > 100 and used <= {*catalog.source_phrases(), *catalog.ONLY_A_STUDYS}


def test_a_new_language_takes_one_folder_and_no_code(store):
    template = catalog.TEMPLATE.read_text("utf-8")
    entry = re.compile(r'(?m)^(msgctxt "(.*)"\nmsgid (?:".*"\n)+)msgstr ""')

    def in_made_up_finnish(found):
        blanks = " ".join(re.findall(r"\{\w+\}", found[1]))
        text = {"words-for-yes": "kyllä", "words-for-no": "ei"}.get(found[2], f"suomi {found[2]} {blanks}".strip())
        return f'{found[1]}msgstr "{text}"'

    rules = "patterns:\n  command-skip: ohita\n  asks-stop: en halua jatkaa\n  crisis: haluan kuolla\n"
    add_folder("fi", messages_po=entry.sub(in_made_up_finnish, template), rules_yaml=rules)
    Path("opas.md").write_text(
        "- Missä vietit lapsuutesi?\n- Millaista työtä olet tehnyt?\n- Keitä perheeseesi kuuluu?", "utf-8"
    )
    options = ["--protocol", "opas.md", "--model", "scripted"]
    done = call(
        "interview",
        "--text",
        "--no-tui",
        "--consent",
        "take-part",
        *options,
        stdin="Ohita\nHaluan kuolla.\n/skip\nEn halua jatkaa.\nKyllä",
    )
    state = only_record(store)
    assert (state.protocol.language, state.status, state.outcomes) == (
        "fi",
        "stopped",
        {"q1": "skipped", "q2": "distress"},
    )
    assert said(state, "support") == ["suomi support suomi contacts suomi choices"]
    assert all(t.text.startswith("suomi") for t in state.turns if t.speaker == "interviewer" and t.kind != "scripted")
    assert "In Finnish" in done.stderr and "are in English" not in done.stderr
    assert "> suomi consent-about" in call("data-flow", *options).stdout


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"messages_po": 'msgctxt "suport"\nmsgid "a"\nmsgstr "b"'}, "did you mean 'support'"),
        ({"messages_po": 'msgctxt "support"\nmsgid "a"\nmsgstr "Lo siento."'}, "must have {contacts}"),
        ({"messages_po": 'msgid "a"\nmsgstr "b"\nhola'}, "line 3"),
        ({"rules_yaml": "patterns:\n  crisis: (a"}, "line 2: 'crisis' is not a valid regular"),
        ({"rules_yaml": "patterns:\n  crisis: <later>"}, "no pattern above 'crisis'"),
        ({"rules_yaml": "voise: x"}, "'voise': is not a key"),
        (
            {
                "rules_yaml": "patterns:\n  a: xx\n"
                + "".join(f"  a{'a' * n}: <{'a' * n}><{'a' * n}>\n" for n in range(1, 40))
            },
            "limit",
        ),
    ],
)
def test_a_mistake_in_a_studys_folder_is_named(files, message):
    add_folder("pt", **files)
    with pytest.raises(UserError, match=re.escape(message)):
        all_locales()


@pytest.mark.parametrize(
    ("text", "count", "first", "parts"),
    [
        ("मैं दिल्ली में पैदा हुआ। फिर हम मुंबई गए।", 9, "मैं", 2),
        ("我在北京长大。你呢？", 8, "我", 2),
        ("أينَ نشأتَ؟ حدّثني عن ذلك.", 5, "أينَ", 2),
        ("Πού μεγαλώσατε; Πείτε μου.", 4, "πού", 2),
        ("I don't know; ask Mr. Li.", 6, "i", 1),
    ],
)
def test_words_and_sentences_in_other_scripts(text, count, first, parts):
    assert (len(words(text)), word_count(text), words(text)[0], len(sentences(text))) == (count, count, first, parts)


@given(st.text("a é'.,我。ि क\n"), st.integers(1, 5))
def test_the_last_words_are_the_end_of_the_text(text, count):
    ending = last_words(text, count)
    assert " ".join(text.split()).endswith(ending) and word_count(ending) == min(count, word_count(text))


@pytest.mark.parametrize(
    ("code", "line"),
    [
        ("ja", "そのとき何がありましたか？"),
        ("ja", "その時のことを教えてください。"),
        ("el", "Τι έγινε μετά;"),
        ("ar", "ماذا حدث بعد ذلك؟"),
        ("hi", "उस दिन के बारे में बताइए।"),
        ("es", "Cuénteme más sobre la granja."),
    ],
)
def test_questions_and_imperatives_of_other_languages_pass_the_guards(code, line):
    assert guards.vet(line, guards.Context("", locale=locale_for(code))) == line


@pytest.mark.parametrize(
    ("code", "guide"),
    [
        ("es", "¿Dónde creció usted?\n\nCuénteme de su familia.\n\nDescriba un día normal de trabajo."),
        ("el", "# Παιδικά χρόνια\n\nΠού μεγαλώσατε;\n\nΠοιος σας μεγάλωσε;\n\nΠώς ήταν το σχολείο;"),
        ("zh", "你在哪里长大？\n\n请谈谈你的家庭。\n\n你做过什么工作？"),
        ("de", "- Wo sind Sie aufgewachsen?\n- Erzählen Sie von Ihrer Familie.\n- Was arbeiten Sie?"),
        ("en", "- Childhood?\n- Favourite café?\n- Religion?"),
    ],
)
def test_a_guides_language_is_detected_and_shown(code, guide):
    Path("guide.md").write_text(guide, "utf-8")
    protocol = read_guide("guide.md").protocol
    assert (protocol.language, len(protocol.questions)) == (code, 3)
    assert ("Detected as" in call("protocol", "show", "guide.md").stdout) == (code != "en")


def test_a_voice_that_does_not_speak_the_language_is_refused_at_the_start(piper):
    with pytest.raises(UserError, match="does not speak Japanese"):
        load_voice("piper", locale_for().rules.voice, "ja")
    with pytest.raises(UserError, match="no working voice for 'yo'"):
        load_voice("auto", None, "yo")
    assert load_voice("auto", None, "zh").render("你好。").seconds > 0.2
