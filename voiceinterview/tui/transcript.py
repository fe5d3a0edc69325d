"""One interview's transcript, to read, hear and correct: for the researcher, and for the participant."""

from collections.abc import Callable

import numpy as np
from textual import work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical
from textual.content import Content
from textual.widgets import Footer, OptionList

from voiceinterview.errors import UserError
from voiceinterview.interview.state import State, Turn
from voiceinterview.locales import Say
from voiceinterview.records.striking import can_strike
from voiceinterview.records.transcript import (
    describe,
    is_corrected,
    label,
    may_be_misheard,
    notes_on,
    unsure_words,
    with_marks_worded,
)
from voiceinterview.study.saved import SavedInterview, can_correct
from voiceinterview.text import one_line, printable
from voiceinterview.tui.base import BACK, ChoiceScreen, EditScreen, Plain, WordedScreen
from voiceinterview.voice.audio import RATE, Clip, read_blocks, silence
from voiceinterview.voice.devices import loudspeaker_if_any


class TranscriptScreen(WordedScreen[None]):
    BINDINGS = [
        Binding("c,C", "correct", "Correct", key_display="C"),
        Binding("x,X", "strike", "Remove", key_display="X"),
        Binding("p,P", "play", "Play", key_display="P"),
        Binding("n,N", "next", "next-marked", key_display="N"),
        BACK,
    ]
    CORRECTOR = "researcher"

    def __init__(self, interview: SavedInterview, sought: str = "", say: Say | None = None, place: int = 0) -> None:
        super().__init__(say)
        self._first_place = place
        self._interview, self._sought = interview, one_line(sought).casefold()
        self._state: State | None = None

    def compose(self) -> ComposeResult:
        with Vertical(classes="page"):
            yield Plain(id="about", classes="hint")
            yield OptionList(markup=False)
            yield Plain(id="message")
        yield Footer()

    def on_mount(self) -> None:
        self._load()
        if self._sought:
            self.action_next()

    def on_option_list_option_selected(self) -> None:
        self.action_correct()

    def action_next(self) -> None:
        turns, options = self._state.turns if self._state else [], self.query_one(OptionList)
        marked = [at for at, turn in enumerate(turns) if self._is_marked(turn)]
        self._tell("" if marked else self.say("none-marked"))
        if marked:
            options.highlighted = next((at for at in marked if at > (options.highlighted or 0)), marked[0])

    @work
    async def action_correct(self) -> None:
        if not (chosen := self._chosen()) or not can_correct(chosen[1], self.CORRECTOR):
            self._tell(self.say("cannot-correct"))
            return
        place, turn = chosen
        text = await self.app.push_screen_wait(EditScreen(self.say("correct-heading"), turn.text, self.say))
        if text and text != turn.text:
            self._change(lambda: self._interview.correct(place + 1, text, self.CORRECTOR, seen=turn))

    @work
    async def action_strike(self) -> None:
        if not (chosen := self._chosen()) or not can_strike(chosen[1]):
            self._tell(self.say("cannot-remove"))
            return
        place, turn = chosen
        message = f"“{one_line(turn.text)[:200]}”\n\n{self.say('remove-warning')} {self.say('cannot-undo')}"
        choices = {"back": self.say("remove-no"), "strike": self.say("remove-yes")}
        if await self.app.push_screen_wait(ChoiceScreen(self.say("remove-question"), message, choices)) == "strike":
            self._change(lambda: self._interview.strike(place + 1, seen=turn))

    def action_play(self) -> None:
        if not self.workers.cancel_group(self, "sound"):
            self._play()

    @work(group="sound")
    async def _play(self) -> None:
        chosen = self._chosen()
        try:
            if not (chosen and (files := self._interview.recordings(chosen[1]))):
                raise UserError(self.say("no-recording"))
            sound = np.concatenate([silence(0.1), *(block for file in files for block in read_blocks(file))])
            with loudspeaker_if_any() as loudspeaker:
                if not loudspeaker:
                    raise UserError(self.say("no-loudspeaker"))
                self._tell(self.say("playing"))
                try:
                    await loudspeaker.play(Clip(sound, RATE))
                    await loudspeaker.drain()
                finally:
                    self._tell("")
        except UserError as error:
            self._tell(str(error))

    def _about(self, state: State) -> str:
        return describe(state)

    def _label(self, turn: Turn, state: State) -> str:
        return label(turn, state)

    def _is_marked(self, turn: Turn) -> bool:
        if self._sought:
            return self._sought in one_line(turn.text).casefold()
        return bool(turn.flag or may_be_misheard(turn))

    def _chosen(self) -> tuple[int, Turn] | None:
        place = self.query_one(OptionList).highlighted
        return None if place is None or not self._state else (place, self._state.turns[place])

    def _change(self, change: Callable[[], None]) -> None:
        try:
            change()
            self._tell(self.say("change-saved"))
        except UserError as error:
            self._tell(str(error))
        self._load()

    def _load(self) -> None:
        try:
            self._state = state = self._interview.state
        except UserError as error:
            self._tell(str(error))
            return
        options = self.query_one(OptionList)
        place = self._first_place if options.highlighted is None else options.highlighted
        self.query_one("#about", Plain).show(self._about(state))
        options.set_options(self._line(turn, state) for turn in state.turns)
        options.highlighted = place

    def _line(self, turn: Turn, state: State) -> Content:
        is_interviewer = turn.speaker == "interviewer"
        text, was = printable(with_marks_worded(turn.text, self.say)), self.say("was", words=turn.original)
        marked = zip(printable(turn.text).split(), unsure_words(turn), strict=False)
        words = [Content.styled(word, "underline") if is_unsure else Content(word) for word, is_unsure in marked]
        return Content.assemble(
            (f"{self._label(turn, state)}: ", "bold"),
            Content(" ").join(words) if words else (text, "italic" if is_interviewer else ""),
            *((f" ({note})", "bold reverse") for note in notes_on(turn, self.say)),
            (printable(f"\n  {was}") if is_corrected(turn) and turn.original else "", "dim"),
        )

    def _tell(self, message: str) -> None:
        for widget in self.query("#message").results(Plain):  # none, once the screen has closed
            widget.show(message)


class OwnTranscriptScreen(TranscriptScreen):
    """The participant's view. It shows no flags."""

    CORRECTOR = "participant"

    def _about(self, state: State) -> str:
        return self.say("answers-keys")

    def _label(self, turn: Turn, state: State) -> str:
        return self.say("interviewer" if turn.speaker == "interviewer" else "you")

    def _is_marked(self, turn: Turn) -> bool:
        return may_be_misheard(turn)
