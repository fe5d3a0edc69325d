"""A first study, step by step. Each step saves its choices in the settings file, so leaving loses nothing."""

import asyncio
import functools
from collections.abc import Iterable
from pathlib import Path
from typing import Any, Literal, cast

from textual.app import App, ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.content import Content
from textual.screen import Screen
from textual.widget import Widget
from textual.widgets import Button, Footer, Input, OptionList, Select
from textual.widgets.option_list import Option

from voiceinterview.errors import PROGRAM, UserError
from voiceinterview.locales import locale_for
from voiceinterview.models.catalog import download_size
from voiceinterview.models.tiers import TIERS, pinned
from voiceinterview.protocol.loader import DEFAULT, guides_in, load_protocol, read_guide, shipped_protocols
from voiceinterview.protocol.preview import not_understood, preview
from voiceinterview.protocol.translating import languages_of
from voiceinterview.study.core import Study
from voiceinterview.study.inviting import names_a_list
from voiceinterview.study.researcher import Researcher
from voiceinterview.text import listed, names_in, printable
from voiceinterview.tui.base import Plain

Rehearsal = Literal["rehearse", "rehearse-typed"]
LINKS_FILE = "links.csv"
NOT_GUIDES = (LINKS_FILE, "README.md", "constraints.txt", "mkdocs.yml")
HOSTED = "another"
FOLLOW_UPS = {"free": "The model words them", "approved": "Only the guide's own probes", "none": "None"}


class Step(Screen[str]):
    """Returns "back", "next", or the id of another of its buttons."""

    BINDINGS = [
        Binding("escape", "dismiss('back')", "Back", key_display="Esc"),
        Binding("tab", "app.focus_next", "Next field", key_display="Tab"),
    ]
    HEADING, BUTTONS = "", {"next": "Continue"}

    def __init__(self, study: Study, place: str, notice: str) -> None:
        super().__init__()
        self._place, self._notice, self.notes = place, notice, list[str]()
        self._study = study

    @functools.cached_property
    def study(self) -> Study:
        return self._study.using(researcher=Researcher(self.notes.append))

    def compose(self) -> ComposeResult:
        with Vertical(classes="page"):
            yield Plain(f"Set up a study, {self._place}: {self.HEADING}", classes="heading")
            with VerticalScroll(id="body", can_focus=isinstance(self, PreviewStep)):
                try:
                    yield from list(self.fields())
                except UserError as error:
                    self._notice = str(error)
            yield Plain(self._notice, id="problem")
            with Horizontal(classes="buttons"):
                yield from (Button(label, id=name, compact=True) for name, label in self.BUTTONS.items())
        yield Footer()

    def fields(self) -> Iterable[Widget]:
        raise NotImplementedError

    def values(self) -> dict[str, Any]:
        return {}

    def carry_out(self, values: dict[str, Any]) -> None:
        """Off the screen's thread. It raises to stay on this step."""

    def typed(self, name: str) -> str:
        return self.query_one(f"#{name}", Input).value.strip()

    async def go_on(self, result: str = "next") -> None:
        if not self.query("#body > *"):  # its fields could not be drawn, and the reason is on show
            return
        self.query_one("#problem", Plain).show("Checking…")
        try:
            await asyncio.to_thread(self.carry_out, self.values())
        except UserError as error:
            self.query_one("#problem", Plain).show(str(error))
        else:
            self.dismiss(result)

    async def on_button_pressed(self, event: Button.Pressed) -> None:
        await self.go_on(event.button.id or "")

    async def on_input_submitted(self) -> None:
        if len(self.query(Input)) > 1:
            self.focus_next()
        else:
            await self.go_on()


class GuideStep(Step):
    HEADING = "the guide"

    def fields(self) -> Iterable[Widget]:
        shipped = {name: load_protocol(name) for name in shipped_protocols()}
        labels = {
            each.name: f"{each.name}, in this folder" for each in guides_in(Path()) if each.name not in NOT_GUIDES
        }
        labels |= {name: f"{name}: {each.title}, {round(each.seconds / 60)} min" for name, each in shipped.items()}
        current = self.study.settings.protocol or ""
        yield Plain("Choose one and press Enter:")
        yield (options := OptionList(*(Option(Content(printable(text)), name) for name, text in labels.items())))
        options.highlighted = list(labels).index(current) if current in labels else 0
        yield Plain("Or type the path of your own, in Word, PDF, Markdown, Excel or YAML:")
        yield Input("" if current in labels else current, id="path", compact=True)

    async def on_option_list_option_selected(self) -> None:
        self.query_one(Input).clear()
        await self.go_on()

    def values(self) -> dict[str, Any]:
        chosen = self.query_one(OptionList).highlighted_option
        return {"protocol": self.typed("path").strip("\"'") or (chosen and chosen.id)}  # a dropped file comes in quotes

    def carry_out(self, values: dict[str, Any]) -> None:
        offered = languages_of(load_protocol(values["protocol"]))
        self.study.save_settings(
            **values, language=[each for each in self.study.settings.language if each in offered] or None
        )


class PreviewStep(Step):
    HEADING = "as it will be asked"

    def fields(self) -> Iterable[Widget]:
        guide = read_guide(self.study.settings.protocol or DEFAULT)
        yield Plain("\n".join([*preview(guide), *not_understood(guide)]))


class EnginesStep(Step):
    HEADING = "engines and terms"

    def fields(self) -> Iterable[Widget]:
        settings, suited = self.study.settings, pinned("local")
        models = {
            name: f"{tier.name}: {'downloaded' if tier.weights.is_cached else download_size(tier.weights)}"
            + ", suits this computer" * (name == suited)
            for name, tier in TIERS.items()
        }
        model = pinned(settings.model)
        yield Plain("The interviewer's model. The built-in ones need no key, but are weak:")
        yield _select("model", models | {HOSTED: "Another, named below"}, model if model in TIERS else HOSTED)
        example = "Such as openai/gpt-6-luna, which is sent the answers"
        yield Input("" if model in TIERS else model, example, id="name", compact=True)
        yield Plain("Follow-up questions:")
        yield _select("follow-ups", FOLLOW_UPS, settings.follow_ups or "free")
        names = {
            code: locale_for(code).english_name for code in languages_of(load_protocol(settings.protocol or DEFAULT))
        }
        either = {",".join(names): f"{' or '.join(names.values())}, as each person chooses"} if len(names) > 1 else {}
        yield Plain("Language:")
        yield _select("language", names | either, ",".join(settings.language))
        yield Plain("Whom participants can contact, for the consent form:")
        yield Input(settings.study_contact, "Such as the study office, on 555 0100", id="contact", compact=True)

    def on_input_changed(self, event: Input.Changed) -> None:
        if event.input.id == "name" and event.value.strip():
            self.query_one("#model", Select).value = HOSTED

    def values(self) -> dict[str, Any]:
        model, follow_ups, language = (str(each.value) for each in self.query(Select))
        if model == HOSTED and not (model := self.typed("name")):
            raise UserError("Name the model, as in openai/gpt-6-luna, ollama/llama3 or a .gguf file.")
        given = {"model": model, "follow_ups": follow_ups, "study_contact": self.typed("contact") or None}
        return given | {"language": names_in(language)}

    def carry_out(self, values: dict[str, Any]) -> None:
        self.study.using(**values).data_flow()  # which knows a wrong name, and calls nobody
        self.study.save_settings(**values)


class TrialStep(Step):
    HEADING = "try it on yourself"
    BUTTONS = {"rehearse": "Try it by voice", "rehearse-typed": "Try it by typing", "next": "Continue"}

    def fields(self) -> Iterable[Widget]:
        yield Plain(
            "Your settings are saved in voiceinterview.toml, which every command in this folder reads.\n\n"
            "Take the interview as a participant would, from the consent form on. Stop whenever you have heard "
            "enough. Nothing of a trial is kept."
        )
        if missing := [each for each in self.study.models() if each["is_needed"] and not each["is_here"]]:
            lines = (f"  {each['name']}, for {each['job']}: {each['download']}" for each in missing)
            ahead = f"Each is fetched when first needed. `{PROGRAM} models fetch` gets them all."
            yield Plain("\n".join(["\nSpoken interviews still need:", *lines, ahead]))


class InviteStep(Step):
    HEADING = "invite"
    BUTTONS = {"next": "Finish"}

    def fields(self) -> Iterable[Widget]:
        yield Plain("To interview people at this computer, leave these empty and finish.\n")
        yield Plain("For links: participants' codes (not names), or a CSV or Excel file of them:")
        yield Input(placeholder="P01, P02, P03", id="codes", compact=True)
        yield Plain("The HTTPS address at which they reach this computer. Without one, links work only here:")
        yield Input(self.study.settings.base_url or "", "https://study.example.org", id="address", compact=True)

    def values(self) -> dict[str, Any]:
        return {"codes": self.typed("codes").strip("\"'"), "base_url": self.typed("address") or None}

    def carry_out(self, values: dict[str, Any]) -> None:
        self.study.save_settings(base_url=values["base_url"])
        if codes := values["codes"]:
            is_file = names_a_list(codes)
            links = self.study.invite(
                () if is_file else names_in(codes), table=codes if is_file else None, output=LINKS_FILE
            )
            made = f"The links of {listed([each['code'] for each in links], 5)} are in {LINKS_FILE}."
            self.notes[:0] = [made, f"To let them take part, run: {PROGRAM} serve"]


STEPS = (GuideStep, PreviewStep, EnginesStep, TrialStep, InviteStep)
TRIAL_STEP = STEPS.index(TrialStep)


async def guided_setup(app: App[Any], study: Study, at: int, notice: str) -> tuple[Rehearsal | None, str]:
    """The trial that was asked for, which needs the plain terminal; or else what there is to tell."""
    while 0 <= at < len(STEPS):
        result = await app.push_screen_wait(step := STEPS[at](study, f"{at + 1} of {len(STEPS)}", notice))
        if result not in ("back", "next"):
            return cast(Rehearsal, result), ""
        at, notice = at + (1 if result == "next" else -1), ""
    return None, " ".join(["The study is set up.", *step.notes]) if at > 0 else ""


def _select(name: str, labels: dict[str, str], chosen: str) -> Select[str]:
    options = [(Content(label), value) for value, label in labels.items()]
    return Select(
        options, value=chosen if chosen in labels else options[0][1], allow_blank=False, id=name, compact=True
    )
