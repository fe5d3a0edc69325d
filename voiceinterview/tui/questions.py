"""What everyone said to one question."""

import asyncio
from typing import Any

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Grid, Vertical
from textual.content import Content
from textual.screen import Screen
from textual.widgets import Footer, OptionList, Select

from voiceinterview.errors import UserError
from voiceinterview.interview.events import Origin
from voiceinterview.records.consent import quoting_in_words
from voiceinterview.study.core import Study
from voiceinterview.study.researcher import Researcher
from voiceinterview.text import one_line, printable
from voiceinterview.tui.base import BACK, Plain
from voiceinterview.tui.transcript import TranscriptScreen

MOST_ANSWERS, SHOWN_CHARACTERS = 300, 700
MOST_FILTERS, MOST_VALUES = 9, 100

Entry = dict[str, Any]  # a question or an answer, as `Study.by_question` gives them


class QuestionsScreen(Screen[None]):
    BINDINGS = [BACK, Binding("s,S", "switch", "People or simulated", key_display="S")]

    def __init__(self, study: Study) -> None:
        super().__init__()
        self._notes: list[str] = []
        self._study, self._questions = study.using(researcher=Researcher(self._notes.append)), list[Entry]()
        is_all_simulated = {each.origin for each in self._study.interviews()} == {"synthetic"}
        self._origin: Origin = "synthetic" if is_all_simulated else "human"

    def compose(self) -> ComposeResult:
        with Vertical(classes="page"):
            yield Plain(id="whose", classes="heading")
            yield Plain(id="hint", classes="hint")
            yield OptionList(markup=False)
        yield Footer()

    def on_screen_resume(self) -> None:
        self._load()  # an answer may have been corrected or struck meanwhile

    def action_switch(self) -> None:
        self._origin = "human" if self._origin == "synthetic" else "synthetic"
        self._load()

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.app.push_screen(AnswersScreen(self._study, self._origin, self._questions[event.option_index]["id"]))

    @work(exclusive=True)
    async def _load(self) -> None:
        hint, options = self.query_one("#hint", Plain), self.query_one(OptionList)
        self.query_one("#whose", Plain).show("Answers by question" + " (simulated)" * (self._origin == "synthetic"))
        hint.show("Reading…")
        self._notes.clear()
        try:
            self._questions = await asyncio.to_thread(self._study.by_question, self._origin)
        except UserError as error:
            hint.show(str(error))
            return
        place = options.highlighted or 0
        options.set_options(map(_question, self._questions))
        options.highlighted = place if self._questions else None
        advice = "Choose with the arrow keys, then press Enter." if self._questions else "There are no answers yet."
        hint.show("\n".join([advice, *self._notes[:2]]))


class AnswersScreen(Screen[None]):
    AUTO_FOCUS = "OptionList"
    BINDINGS = [BACK, Binding("tab", "app.focus_next", "Filters", key_display="Tab")]

    def __init__(self, study: Study, origin: Origin, question_id: str) -> None:
        super().__init__()
        self._study, self._origin, self._question_id = study, origin, question_id
        self._answers, self._shown = list[Entry](), list[Entry]()

    def compose(self) -> ComposeResult:
        with Vertical(classes="page"):
            yield Plain(id="asked", classes="heading")
            yield Plain("Reading…", id="count", classes="hint")
            yield Grid(id="filters")
            yield OptionList(markup=False)
        yield Footer()

    def on_screen_resume(self) -> None:
        self._load()

    def on_select_changed(self) -> None:
        self._show()

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        if self._study.knows((answer := self._shown[event.option_index])["id"]):
            self.app.push_screen(TranscriptScreen(self._study.interviews(answer["id"])[0], place=answer["turn"] - 1))

    @work(exclusive=True)
    async def _load(self) -> None:
        try:  # afresh, as an answer may have been corrected or struck meanwhile
            questions = await asyncio.to_thread(self._study.by_question, self._origin)
        except UserError as error:
            self.query_one(OptionList).clear_options()
            self.query_one("#count", Plain).show(str(error))
            return
        gone: Entry = {"text": "", "answers": []}
        question = next((each for each in questions if each["id"] == self._question_id), gone)
        self.query_one("#asked", Plain).show(f"{self._question_id}: {one_line(question['text'])}")
        self._answers = question["answers"]
        if not self.query(Select):
            values: dict[str, set[str]] = {}
            for name, value in (pair for answer in self._answers for pair in _facets(answer).items()):
                values.setdefault(name, set()).add(value)
            telling = [(name, sorted(own)) for name, own in values.items() if 1 < len(own) <= MOST_VALUES]
            await self.query_one(Grid).mount_all(_filter(*each) for each in telling[:MOST_FILTERS])
        self._show()

    def _show(self) -> None:
        wanted = {each.selection for each in self.query(Select) if each.selection}
        matching = [each for each in self._answers if wanted <= _facets(each).items()]
        self._shown, options = matching[:MOST_ANSWERS], self.query_one(OptionList)
        place = options.highlighted or 0
        options.set_options(map(_answer, self._shown))
        options.highlighted = place if self._shown else None
        more = f" The first {MOST_ANSWERS} are shown; `report` has them all." * (len(matching) > MOST_ANSWERS)
        count = f"{len(matching):,} of {len(self._answers):,} {'simulated ' * (self._origin == 'synthetic')}answers."
        self.query_one("#count", Plain).show(f"{count}{more} Enter opens the transcript.")


def _facets(answer: Entry) -> dict[str, str]:
    return {"wave": answer["wave"], "language": answer["language"], **answer["attributes"]}


def _filter(name: str, values: list[str]) -> Select[tuple[str, str] | None]:
    choices = [("all", None), *((value, (name, value)) for value in values)]
    options = [(Content(printable(f"{name}: {label}")), value) for label, value in choices]
    return Select(options, allow_blank=False, compact=True)


def _question(question: Entry) -> Content:
    about = ", ".join(filter(None, (question["section"], f"{len(question['answers']):,} answered")))
    return Content.assemble(
        (printable(question["id"]), "bold"),
        (printable(f" ({about})"), "dim"),
        printable(f"\n{one_line(question['text'])}\n"),
    )


def _answer(answer: Entry) -> Content:
    text, about = one_line(answer["text"]), ", ".join(f"{name} {value}" for name, value in _facets(answer).items())
    return Content.assemble(
        (printable(answer["participant"] or answer["id"]), "bold"),
        f" ({quoting_in_words(answer['origin'], answer['may_quote'])}) ",
        (printable(about), "dim"),
        printable(f"\n{text[:SHOWN_CHARACTERS]}{'…' * (len(text) > SHOWN_CHARACTERS)}\n"),
    )
