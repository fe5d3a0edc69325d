"""Takes the briefing and the subjects to avoid out of a guide's lines."""

from dataclasses import dataclass

from voiceinterview.protocol.readers import briefing, cues, modes
from voiceinterview.protocol.readers.builder import Builder
from voiceinterview.protocol.readers.markup import Line
from voiceinterview.text import sentences


@dataclass
class _Passage:
    """The lines under a label such as "Topics to avoid". Questions may follow them with no heading between."""

    kind: briefing.Kind
    label: Line
    last: Line | None = None

    def goes_on(self, line: Line, following: Line | None) -> bool:
        last = self.last
        if line.rank or line.marker == "label":
            return 0 < self.label.rank < line.rank and not cues.is_request(line.text)
        if self.label.marker and not self.label.rank:
            return line.is_under(self.label)
        if not last or (last.text.endswith(":") and not last.marker):
            return True
        is_same_list = bool(last.marker) and line.marker == last.marker and line.number != 1
        if (is_same_list and not line.after_gap) or (last.marker and line.is_under(last)):
            return True
        if cues.is_request(line.text):
            return self.kind == "briefing" and not line.marker and len(sentences(line.text)) > 1
        if line.marker:
            return is_same_list or bool(self.label.rank) or (line.marker == "bullet" and not last.marker)
        if not cues.is_title(line.text):
            return bool(self.label.rank) or not (last.marker or line.after_gap)
        # Subjects may stand one a line, and then look like headings.
        heads_a_list = line.text.endswith(":") or bool(following and following.marker and not following.rank)
        return self.kind == "avoid" and not (last.marker or line.after_gap or heads_a_list)


class Passages:
    def __init__(self, builder: Builder) -> None:
        self._builder = builder
        self._open: _Passage | None = None

    def end(self) -> None:
        self._open = None

    def read(self, line: Line, following: Line | None, is_probe: bool) -> bool:
        """False if the line is part of neither."""
        if (labelled := briefing.split_label(line.text)) and _is_label(line, labelled[1], following, is_probe):
            kind, text = labelled
            self._open = None if text and not line.rank else _Passage(kind, line)
            if text:
                self._builder.add_briefing(line.place, kind, text)
            return True
        if not (passage := self._open) or (not line.rank and modes.stated(line.text)):
            return False
        if not passage.goes_on(line, following):
            self.end()
            return False
        passage.last = line
        if passage.kind == "briefing" and briefing.is_put_to_person(line.text):
            return False
        if passage.kind == "avoid" and (line.rank or line.text.endswith(":")):
            self._builder.leave_out(line.place, line.text, "introduces the subjects to avoid")
        else:
            self._builder.add_briefing(line.place, passage.kind, line.text, is_item=bool(line.marker))
        return True


def _is_label(line: Line, text: str, following: Line | None, is_probe: bool) -> bool:
    """A list item may be a question or a probe about a briefing, or about what the person avoids."""
    if line.marker == "label":
        return False
    if line.rank or not line.marker:
        return bool(line.rank or text) or line.text.endswith(":") or not is_probe
    if text:
        return not cues.addresses_person(text)
    return bool(following and following.is_under(line) and not cues.is_request(following.text))
