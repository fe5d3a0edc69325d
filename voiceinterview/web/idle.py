"""Runs second passes while nobody is being interviewed aloud."""

import copy
import threading
import time
from collections.abc import Iterable, Sequence

from voiceinterview.study.core import Study
from voiceinterview.study.researcher import Researcher, Step
from voiceinterview.web.gate import Gate

POLL_SECONDS = 1.0


class IdleWork(Researcher):
    def __init__(self, study: Study, spoken: Gate) -> None:
        super().__init__(study.researcher.note)
        self._spoken, self._study, self._may_be_due = spoken, copy.copy(study), threading.Event()
        self._study.researcher = self
        self.wake()
        threading.Thread(target=self._work, daemon=True).start()

    def wake(self) -> None:
        self._may_be_due.set()

    def track(self, steps: Sequence[Step], doing: str) -> Iterable[Step]:
        if steps:
            self.note(f"{doing}: {len(steps)} answers.")
        for step in steps:
            self._until_idle()
            yield step

    def _until_idle(self) -> None:
        while self._spoken.is_in_use:
            time.sleep(POLL_SECONDS)

    def _work(self) -> None:
        while self._may_be_due.wait():
            self._until_idle()
            self._may_be_due.clear()
            try:
                self._study.transcribe_pending()
            except Exception as error:  # its message could quote a participant
                self.note(f"A second pass ended with an unexpected {type(error).__name__}.")
