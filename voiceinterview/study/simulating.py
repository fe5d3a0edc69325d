"""Interviews with simulated people: one, or a panel."""

import functools
import gc
import hashlib
import itertools
import secrets
import sys
import zlib
from collections.abc import Callable, Coroutine, Iterator
from contextlib import nullcontext, suppress
from dataclasses import dataclass, replace
from typing import Any
from urllib.parse import urlsplit

from pydantic import ValidationError

from voiceinterview.errors import UserError
from voiceinterview.evaluation.pilot import Pilot
from voiceinterview.interview.events import Character, Manner, Planned, Spent
from voiceinterview.interview.state import Journal
from voiceinterview.models.base import ModelFailure
from voiceinterview.models.retrying import Throttle
from voiceinterview.models.services import check_local_only
from voiceinterview.models.tiers import explain_choice
from voiceinterview.records import gate
from voiceinterview.simulation.background import run_blocking
from voiceinterview.simulation.batch import Batch, Performer, Tally, spending
from voiceinterview.simulation.cast import Casting, load_cast, simulate
from voiceinterview.simulation.cluster import on_cluster
from voiceinterview.simulation.estimate import estimate as estimate_one
from voiceinterview.simulation.seeds import Drawing
from voiceinterview.study.base import Everyone, Names, several
from voiceinterview.study.engines import check_allowed
from voiceinterview.study.planning import Planning
from voiceinterview.study.running import Running
from voiceinterview.study.saved import SavedInterview

FILES_PER_INTERVIEW = 4
AGAIN = "The same command finishes the rest."

Watch = Callable[
    [Journal, str, Callable[[], Coroutine[Any, Any, None]]], None
]  # given a caption, shows an interview run


@dataclass(repr=False)
class Run:
    """The outcome of `simulate`. It names its complete interviews, wherever a study takes names."""

    name: str
    ids: list[str]
    tally: Tally
    estimate: dict[str, Any] | None = None  # of what was missing at the start

    def __iter__(self) -> Iterator[str]:
        return iter(self.ids)

    def __repr__(self) -> str:
        return f"<Run {self.name}: {len(self.ids)} of {self.tally.total} synthetic interviews complete>"


class Simulating(Planning, Running):
    def draw(self, n: int | None = None, *, random_seed: int | None = None, **drawing: Any) -> list[str]:
        """Descriptions of `n` random people, to use as seeds. Without a `panel` file they come from US shares.

        `weight` names a column to draw by, `filters` are tests such as "age>=65", and `columns` or a `template` with
        ${column} blanks say what describes a person. `codebook` is a file of labels for coded values.
        """
        chance = secrets.randbits(32) if random_seed is None else random_seed
        return [seed.text for seed in Drawing(**drawing).seeds(None, n, chance, self.researcher.note)]

    def simulate(
        self,
        seed: str | None = None,
        n: int | None = None,
        *,
        instructions: str | None = None,
        words: int | None = None,
        manner: Manner = "natural",
        follow_ups: bool = True,
        minutes: float | None = None,
        random_seed: int | None = None,
        cluster: str | None = None,
        estimate: bool = False,
        watch: Watch | None = None,
        **drawing: Any,
    ) -> Run:
        """Interview the person that `seed` describes, or people drawn with the keywords of `draw`.

        Calling it again finishes only what is missing. `instructions` replaces the person's system prompt, `words` is
        the length asked of an answer, and `cluster` is a Dask scheduler's address. `estimate` stops after the
        estimate. `watch` is for this package's own screens.
        """
        casting, source = self._casting(cluster), Drawing(**drawing)
        seeds, protocol = source.seeds(seed, n, random_seed or 0, self.researcher.note), self.protocol()
        casting = replace(casting, language=protocol.language)

        def plan(index: int) -> Planned:
            chance = None if random_seed is None else zlib.crc32(f"{random_seed} {index}".encode())
            who = {"seed": seeds[index].text, "source": seeds[index].source, "random_seed": chance}
            try:
                character = Character.model_validate(
                    who | {"instructions": instructions, "words": words, "manner": manner}
                )
            except ValidationError as error:
                raise UserError(f"The {error.errors()[0]['loc'][0]}: {error.errors()[0]['msg'].lower()}.") from error
            mode = follow_ups and self.settings.planned_follow_ups
            return Planned(protocol=protocol, minutes=minutes, follow_ups=mode, character=character)

        def is_done(record_id: str) -> bool:
            return self._store.status(record_id) == "complete"

        name, is_single = _run_name(plan(0), casting, source, n), seed is not None and n is None
        numbered: Iterator[str] = (f"{name}-{number:05}" for number in itertools.count(1))
        if is_single:  # once it is complete, the same call gives a new interview
            numbered = itertools.filterfalse(is_done, numbered)
        places = {record_id: index for index, record_id in enumerate(itertools.islice(numbered, len(seeds)))}
        self._store.check_writable()
        batch, expected = Batch(list(places), is_done), None
        if watch and is_single and not (cluster or estimate or self.settings.max_cost):
            self._watch(batch.missing[0], plan(0), casting, watch)
        elif batch.missing:
            expected = self._estimate(batch, plan(places[batch.missing[0]]), casting)
            if not estimate:
                cost_each = (expected["cost"] or 0) / len(batch.missing)
                self._run_panel(batch, lambda record_id: plan(places[record_id]), casting, cluster, cost_each)
        return Run(name, list(filter(is_done, places)), batch.tally, expected)

    def pilot(self, names: Names | None = None) -> dict[str, Any]:
        """How a protocol fared in simulated interviews, by default the latest run: length, coverage and likeness."""
        simulated = self._summaries("synthetic")
        if names is None:
            names = [each.id.rpartition("-")[0] for each in simulated if each.id.startswith("sim-")][-1:]
        given = [""] if isinstance(names, Everyone) else several(names)
        starts = tuple(name.id if isinstance(name, SavedInterview) else name for name in given)
        chosen = [each for each in simulated if each.id.startswith(starts) or each.started.participant in starts]
        if not (complete := [each.id for each in chosen if each.status == "complete"]):
            raise UserError(
                f"There is no complete simulated interview {' or '.join(starts) or 'yet'}. Run `simulate` first."
            )
        protocol, models = self._store.read(complete[0]).protocol, set()
        pilot = Pilot(protocol)
        for state in (gate.read(self._store, each) for each in complete):
            if state.protocol.questions != protocol.questions:
                raise UserError(
                    f"{complete[0]} and {state.started.id} used different protocols. Report on one at a time."
                )
            pilot.add(state)
            models |= {f"{role}: {state.engines.get(role)}" for role in ("model", "respondent")}
        return {
            "origin": "synthetic",
            "models": sorted(models),
            "incomplete": len(chosen) - len(complete),
        } | pilot.report()

    def _casting(self, cluster: str | None) -> Casting:
        settings = self.settings
        respondent = settings.respondent_model or settings.model
        respondent_api_base = settings.respondent_api_base or settings.api_base
        check_allowed(settings, settings.model, settings.api_base)
        check_allowed(settings, respondent, respondent_api_base)
        if cluster:
            host = urlsplit(cluster if "://" in cluster else f"//{cluster}").hostname or cluster
            check_local_only("--cluster", host, settings.local_only)
        return Casting(
            settings.model, respondent, settings.api_base, respondent_api_base, settings.deadline, settings.price
        )

    def _estimate(self, batch: Batch, first: Planned, casting: Casting) -> dict[str, Any]:
        each, count = run_blocking(estimate_one(first, casting)), len(batch.missing)
        self._check_price(each.cost)
        calls, tokens, cost = each.calls * count, each.tokens * count, each.cost and each.cost * count
        assert first.character
        self.researcher.note(
            f"First person: {first.character.seed}\n"
            f"Synthetic interviews to run: {count} ({batch.tally.earlier} already complete). "
            f"Estimate: {calls:,} calls, {spending(tokens, cost)}."
        )
        return {"interviews": count, "calls": calls, "tokens": tokens, "cost": cost}

    def _performer(self, casting: Casting) -> Performer:
        cast, throttle = load_cast(casting), Throttle(self.settings.rate_limit)
        run_blocking(cast.check())
        chosen = [explain_choice()] if "local" in (casting.model, casting.respondent_model) else []
        for remark in dict.fromkeys([*chosen, *cast.interviewer.warnings, *cast.respondent.warnings]):
            self.researcher.note(remark)
        return lambda journal, on_spend: simulate(journal, cast, throttle, on_spend)

    def _watch(self, record_id: str, planned: Planned, casting: Casting, watch: Watch) -> None:
        perform, cast = self._performer(casting), load_cast(casting)

        async def conduct(journal: Journal) -> None:
            try:
                await perform(journal, lambda _: None)
            except ModelFailure as failure:
                raise UserError(
                    f"The person's model failed: {failure}. The same command continues from here."
                ) from failure

        with self._store.open_or_create(record_id, "synthetic", planned) as record:
            caption = f"Synthetic interview. Interviewer: {cast.interviewer.name}. Person: {cast.respondent.name}."
            watch(record, caption, functools.partial(conduct, record))

    def _run_panel(
        self, batch: Batch, plan: Callable[[str], Planned], casting: Casting, cluster: str | None, cost_each: float
    ) -> None:
        at_once, rate = self._concurrency(batch, casting.is_embedded and not cluster), self.settings.rate_limit
        _allow_open_files(at_once * FILES_PER_INTERVIEW + 100)
        workers = (
            on_cluster(cluster, casting, rate and rate / at_once) if cluster else nullcontext(self._performer(casting))
        )

        async def run() -> None:
            async with workers as perform:

                async def interview(record_id: str, on_spend: Callable[[Spent], None]) -> None:
                    with self._store.open_or_create(record_id, "synthetic", plan(record_id)) as record:
                        await perform(record, on_spend)

                await self._run(batch, interview, at_once, cost_each, AGAIN)

        gc.freeze()  # or every full collection walks all of litellm's objects, and all interviews wait
        try:
            run_blocking(run())
        finally:
            gc.unfreeze()


def _run_name(first: Planned, casting: Casting, drawing: Drawing, count: int | None) -> str:
    """The same for the same study, whatever its size, speed or server, so that a rerun finds its interviews."""
    plan = first.model_dump_json(exclude={"at": True, "character": {"source"}}, exclude_defaults=True)
    how = [drawing.weight, drawing.filters, drawing.template, drawing.columns]
    digest = hashlib.sha256(repr((plan, casting.model, casting.respondent_model, how, count is None)).encode())
    for file in filter(None, (drawing.panel, drawing.codebook)):
        with file.open("rb") as content:
            digest.update(hashlib.file_digest(content, "sha256").digest())
    return f"sim-{digest.hexdigest()[:10]}"


def _allow_open_files(count: int) -> None:
    """macOS starts at 256."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, count), hard))
