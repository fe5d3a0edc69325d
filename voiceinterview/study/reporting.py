"""The study as a whole: its report, its methods section, and its answers by question."""

from collections import Counter
from contextlib import suppress
from pathlib import Path
from typing import Any

from voiceinterview.analysis.questions import StudyQuestion, answer_in, by_question
from voiceinterview.errors import UserError
from voiceinterview.exports.facts import Fieldwork
from voiceinterview.exports.methods import Methods, as_markdown, methods
from voiceinterview.exports.report import page, sound
from voiceinterview.exports.script import Script
from voiceinterview.fileio.documents import write_document
from voiceinterview.interview.events import Origin
from voiceinterview.records import consent, erasure, gate
from voiceinterview.records.invitations import Invitations
from voiceinterview.records.record import KEPT, audio_of
from voiceinterview.records.uses import log_use
from voiceinterview.study.base import ALL, Everyone, File, Names, output_path
from voiceinterview.study.exporting import Exporting
from voiceinterview.study.privacy import Texts
from voiceinterview.study.saved import SavedInterview, saved


class Reporting(Exporting):
    def report(
        self,
        output: File,
        names: Names = ALL,
        *,
        purpose: str = "analysis",
        redact: bool = False,
        add: Texts = (),
        keep: Texts = (),
        audio: bool = True,
    ) -> list[SavedInterview]:
        """Write the study as one HTML page, and return the interviews in it. The keywords are those of `export`.

        A voice identifies, so the page has `audio` only if it is for analysis and not redacted.
        """
        if (path := self._way_out(output, purpose, redact, add, keep)).suffix.lower() not in (".html", ".htm"):
            raise UserError(f"The report is a web page, so {path} must end in .html.")
        if not (states := self._permitted(names, purpose)):
            raise UserError(f"There is no interview to report on in {self.folder}.")
        self._note_names(states)
        scripts = self._scripts(states, purpose, (add, keep) if redact else None, with_themes=True)
        files = self._recordings(scripts) if audio and purpose == "analysis" and not redact else {}
        every_file = [file for own in files.values() for file in own]
        found = sound.addresses(every_file, path, self.researcher.note, self.researcher.track)
        sounds = {turn: [found[file] for file in own if file in found] for turn, own in files.items()}
        log_use(self._store, list(states), "export", f"report to {path.resolve()}")
        page.write(scripts, self._fieldwork(scripts), sounds, purpose, path)
        return [saved(self._store, record_id) for record_id in states]

    def methods(self, output: File | None = None, *, origin: Origin | None = None) -> Methods:
        """A `paragraph`, a `table` and the `coreq` items that the records can fill. `output` is Markdown or .docx.

        `origin` is "human" if there are any.
        """
        path, origin = output_path(output), self._origin(origin)
        if not (scripts := self._scripts(self._permitted(Everyone(origin), "analysis"), with_themes=True)):
            raise UserError(f"There is no {origin} interview to describe in {self.folder}.")
        drafted = methods(scripts, self._fieldwork(scripts))
        if path:
            write_document(path, as_markdown(drafted))
        return drafted

    def by_question(self, origin: Origin | None = None) -> list[dict[str, Any]]:
        """Each question's `id`, `section`, `text` and `answers`. `origin` is "human" if there are any.

        An answer has its interview's `id`, `participant`, `wave`, `language` and `attributes`, the number of its first
        `turn`, its `text` with those to any follow-ups, and whether you `may_quote` it.
        """
        scripts = {each.id: each for each in self._scripts(self._permitted(Everyone(self._origin(origin)), "analysis"))}
        return [
            {
                "id": question.id,
                "section": question.section,
                "text": question.text,
                "answers": [_answer(scripts[name], question) for name in question.turns],
            }
            for question in by_question({name: each.state for name, each in scripts.items()})
        ]

    def _recordings(self, scripts: list[Script]) -> dict[tuple[str, int], list[Path]]:
        found = {}
        for script in scripts:
            with suppress(UserError):
                gate.check(self._store, script.id, "audio")
                for at, turn in enumerate(script.state.turns):
                    files = audio_of(self.folder / script.id, turn) if turn.speaker == "respondent" else []
                    found[script.id, at] = [file for file in files if file.parent.name == KEPT]
        return found

    def _fieldwork(self, scripts: list[Script]) -> Fieldwork:
        invitations = Invitations(self._store, lambda _: None).stored()  # making the scripts named any damaged one
        included = {each.id for each in scripts}
        people = [each for each in self._store.summaries()[0] if each.started.origin == "human"]
        begun = {(each.started.participant or "").casefold() for each in people}
        gone = Counter(stone.status for stone in erasure.tombstones(self._store) if stone.consent)  # not simulations
        return Fieldwork(
            invited=len({each.code.casefold() for each in invitations}),
            declined=len({each.code.casefold() for each in invitations if each.outcome == "declined"} - begun),
            withdrawn=gone["withdrawn"],
            expired=gone["expired"],
            left_out=sum(each.id not in included for each in people),
        )


def _answer(script: Script, question: StudyQuestion) -> dict[str, Any]:
    state = script.state
    return {
        "id": script.id,
        "participant": state.started.participant,
        "origin": state.started.origin,
        "wave": script.wave,
        "language": state.protocol.language,
        "attributes": script.attributes,
        "may_quote": consent.may_quote(state.started.origin, state.consent),
        "turn": 1 + next(at for at in question.turns[script.id] if state.turns[at].speaker == "respondent"),
        "text": answer_in(state, question, script.id),
    }
