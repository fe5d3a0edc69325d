"""One interview's transcript, to read, hear and correct: for the researcher, and for the participant."""

from collections.abc import Callable

import numpy as np
from textual import work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical
from textual.content import Content
from textual.screen import Screen
from textual.widgets import Footer, OptionList

from voiceinterview.errors import UserError
from voiceinterview.interview.state import State, Turn
from voiceinterview.records.striking import can_strike
from voiceinterview.records.transcript import describe, is_corrected, label, notes_on, unsure_words
from voiceinterview.study.saved import SavedInterview, can_correct
from voiceinterview.text import one_line, printable
from voiceinterview.tui.base import BACK, ChoiceScreen, EditScreen, Plain
from voiceinterview.voice.audio import RATE, Clip, read_blocks, silence
from voiceinterview.voice.devices import loudspeaker_if_any


class TranscriptScreen(Screen[None]):
    BINDINGS = [
        Binding("c,C", "correct", "Correct", key_display="C"),
        Binding("x,X", "strike", "Remove", key_display="X"),
        Binding("p,P", "play", "Play", key_display="P"),
        Binding("n,N", "next", "Next marked", key_display="N"),
        BACK,
    ]
    CORRECTOR = "researcher"

    def __init__(self, interview: SavedInterview, sought: str = "") -> None:
        super().__init__()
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
        self._say("" if marked else "Nothing is marked.")
        if marked:
            options.highlighted = next((at for at in marked if at > (options.highlighted or 0)), marked[0])

    @work
    async def action_correct(self) -> None:
        if not (chosen := self._chosen()) or not can_correct(chosen[1], self.CORRECTOR):
            self._say("This line cannot be corrected.")
            return
        place, turn = chosen
        text = await self.app.push_screen_wait(EditScreen("Correct this line. The first text is kept too.", turn.text))
        if text and text != turn.text:
            self._change(lambda: self._interview.correct(place + 1, text, self.CORRECTOR, seen=turn))

    @work
    async def action_strike(self) -> None:
        if not (chosen := self._chosen()) or not can_strike(chosen[1]):
            self._say("Only an answer can be removed.")
            return
        place, turn = chosen
        message = f"“{one_line(turn.text)[:200]}”\n\nIts words and its recording are deleted. This cannot be undone."
        choices = {"back": "No, keep it", "strike": "Yes, remove it"}
        if await self.app.push_screen_wait(ChoiceScreen("Remove this answer?", message, choices)) == "strike":
            self._change(lambda: self._interview.strike(place + 1, seen=turn))

    def action_play(self) -> None:
        if not self.workers.cancel_group(self, "sound"):
            self._play()

    @work(group="sound")
    async def _play(self) -> None:
        chosen = self._chosen()
        try:
            if not (chosen and (files := self._interview.recordings(chosen[1]))):
                raise UserError("There is no recording of this line.")
            sound = np.concatenate([silence(0.1), *(block for file in files for block in read_blocks(file))])
            with loudspeaker_if_any() as loudspeaker:
                if not loudspeaker:
                    raise UserError("No loudspeaker was found.")
                self._say("Playing. P stops it.")
                try:
                    await loudspeaker.play(Clip(sound, RATE))
                    await loudspeaker.drain()
                finally:
                    self._say("")
        except UserError as error:
            self._say(str(error))

    def _about(self, state: State) -> str:
        return describe(state)

    def _label(self, turn: Turn, state: State) -> str:
        return label(turn, state)

    def _is_marked(self, turn: Turn) -> bool:
        if self._sought:
            return self._sought in one_line(turn.text).casefold()
        return bool(turn.flag or "may be misheard" in notes_on(turn))

    def _chosen(self) -> tuple[int, Turn] | None:
        place = self.query_one(OptionList).highlighted
        return None if place is None or not self._state else (place, self._state.turns[place])

    def _change(self, change: Callable[[], None]) -> None:
        try:
            change()
            self._say("Saved.")
        except UserError as error:
            self._say(str(error))
        self._load()

    def _load(self) -> None:
        try:
            self._state = state = self._interview.state
        except UserError as error:
            self._say(str(error))
            return
        options = self.query_one(OptionList)
        place = options.highlighted or 0
        self.query_one("#about", Plain).show(self._about(state))
        options.set_options(self._line(turn, state) for turn in state.turns)
        options.highlighted = place

    def _line(self, turn: Turn, state: State) -> Content:
        is_interviewer = turn.speaker == "interviewer"
        marked = zip(printable(turn.text).split(), unsure_words(turn), strict=False)
        words = [Content.styled(word, "underline") if is_unsure else Content(word) for word, is_unsure in marked]
        return Content.assemble(
            (f"{self._label(turn, state)}: ", "bold"),
            Content(" ").join(words) if words else (printable(turn.text), "italic" if is_interviewer else ""),
            *((f" ({note})", "bold reverse") for note in notes_on(turn)),
            (printable(f"\n  was: {turn.original}") if is_corrected(turn) and turn.original else "", "dim"),
        )

    def _say(self, message: str) -> None:
        for widget in self.query("#message").results(Plain):  # none, once the screen has closed
            widget.show(message)


class OwnTranscriptScreen(TranscriptScreen):
    """The participant's view. It shows no flags."""

    CORRECTOR = "participant"

    def _about(self, state: State) -> str:
        return "Your answers. Choose one with the arrow keys: C corrects it, X removes it."

    def _label(self, turn: Turn, state: State) -> str:
        return "Interviewer" if turn.speaker == "interviewer" else "You"

    def _is_marked(self, turn: Turn) -> bool:
        return "may be misheard" in notes_on(turn)
