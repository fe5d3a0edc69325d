"""Takes the questions that can be asked from a Qualtrics survey."""

import re
from collections.abc import Callable
from typing import Any

from voiceinterview.protocol.readers.builder import Builder
from voiceinterview.surveydata.qsf import read_survey
from voiceinterview.text import listed


def read_qualtrics_items(builder: Builder, note: Callable[[str], None]) -> None:
    file, left_out, conditional = builder.file, [], []
    for question in read_survey(file):
        if not question.is_shown or question.kind in ("DB", "Timing", "Meta", "Captcha"):  # these take no answer
            continue
        name, is_piped = question.names[0], re.search(r"\$\{\w+://", question.wording + str(question.labels))
        is_choice = question.kind in ("MC", "Matrix") and len(question.labels) > 1
        is_askable = question.wording and (is_choice or question.kind in ("TE", "Slider"))
        if (question.is_multiple and not is_choice) or is_piped or not is_askable:
            left_out.append(name)
            continue
        conditional += [name] if question.has_logic else []
        item: dict[str, Any] = {"id": name, "text": question.wording, "options": question.labels}
        if question.is_multiple:
            item["type"] = "multiple"
        elif question.bounds and not is_choice:
            item |= {"type": "numeric", "range": question.bounds if all(question.bounds) else None}
        builder.add(f"question {name}", item)
    if left_out:
        note(f"Left out of {file}, as only choices, numbers and free text can be asked: {listed(left_out)}.")
    if conditional:
        note(f"Display logic is not applied, so everyone is asked: {listed(conditional)}.")
