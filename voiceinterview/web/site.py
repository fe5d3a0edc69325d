"""What all of a server's visitors share: the engines, and the room that there is for them."""

import hmac
import math
import secrets
import time

from voiceinterview.interview.events import Event, Said
from voiceinterview.models.choose import is_embedded
from voiceinterview.models.cores import compute_threads
from voiceinterview.study.core import Study
from voiceinterview.web.gate import Gate
from voiceinterview.web.idle import IdleWork

# What two cores hold without late replies; benchmarks/serving.py measures it.
CORES_EACH_EMBEDDED, SPOKEN_PER_CORE = 2, 2
MOST_TYPED = 100
REPORT_EVERY_SECONDS = 60


class Site:
    def __init__(self, study: Study, text: bool, minutes: float | None, consent: str | None) -> None:
        self.settings = settings = study.settings
        self.report = study.researcher.note  # never a participant's words
        shares_cores, cores = is_embedded(settings.model), compute_threads()
        places = settings.max_spoken or max(
            1, cores // CORES_EACH_EMBEDDED if shares_cores else cores * SPOKEN_PER_CORE
        )
        self.spoken = Gate(places)
        self.typed = self.spoken if shares_cores and not settings.max_typed else Gate(settings.max_typed or MOST_TYPED)
        self.questionnaires = Gate(settings.max_typed or MOST_TYPED)
        self.reception = study.reception(places, text, minutes, consent)
        self.idle_work = None if text else IdleWork(study, self.spoken)
        also = " or typed" if self.typed is self.spoken else f" and {self.typed.limit} typed"
        self.room = f"{self.typed.limit} typed" if text else f"{places} spoken{also}"
        self._secret, self._reported_at = secrets.token_bytes(), -math.inf

    def pass_for(self, record_id: str) -> str:
        """The tab in which someone answered keeps this, and shows it to see those answers after a reload."""
        return hmac.new(self._secret, record_id.encode(), "sha256").hexdigest()

    def notice_failure(self, event: Event) -> None:
        is_failure = isinstance(event, Said) and (why := event.why or "").startswith("model failed")
        if is_failure and time.monotonic() - self._reported_at > REPORT_EVERY_SECONDS:
            self._reported_at = time.monotonic()
            self.report(f"The {why}. Interviews go on without its follow-ups.")
