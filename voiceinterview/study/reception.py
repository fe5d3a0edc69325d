"""What everyone who comes by link shares, and the sitting that each link leads to."""

from collections.abc import Callable
from dataclasses import replace

from voiceinterview.interview.events import Planned
from voiceinterview.protocol.schema import Protocol
from voiceinterview.records.consent import with_recall
from voiceinterview.records.invitations import Errand, Invitation, Invitations
from voiceinterview.records.study_links import StudyLinks
from voiceinterview.records.waves import Waves
from voiceinterview.study.engines import Engines, NoEngines
from voiceinterview.study.sitting import Sitting, with_forms

Plans = dict[str, Planned]  # by language


class Reception:
    def __init__(self, model: Sitting, plans_for: Callable[[Errand, str | None], Plans]) -> None:
        """`model` is the sitting of a link with no errand of its own, but for who they are."""
        self.model, self._plans_for = model, plans_for
        self.invitations, self.study_links = Invitations(model.store), StudyLinks(model.store)
        self._engines = {language: engines for language, (engines, _) in model.versions.items()}
        self._read: dict[object, Plans] = {}

    def prepare(self, errand: Errand) -> None:
        """Downloads what it needs, which must not happen while someone waits."""
        self._engines_for(next(iter(self._plans(errand).values())).protocol, may_download=True)

    def sitting(self, invitation: Invitation, chosen: str = "") -> Sitting:
        """In the language that it began in, or else the invitation's, or else the one `chosen` on the page."""
        store, code = self.model.store, invitation.code
        if store.holds(invitation.record_id):
            begun = store.read(invitation.record_id).planned
            plans = {begun.protocol.language: begun}
        else:
            plans = self._plans(invitation, code)
            if invitation.recalls and Waves(store).last_interview(code, invitation.wave):
                plans = {language: with_recall(each) for language, each in plans.items()}
        if invitation.language and invitation.language in plans:
            plans = {invitation.language: plans[invitation.language]}
        engines = {language: self._engines_for(each.protocol) for language, each in plans.items()}
        versions = with_forms(engines, plans, by_link=True)
        first, form = versions.get(chosen) or next(iter(versions.values()))
        return replace(
            self.model,
            engines=first,
            form=form,
            versions=versions,
            participant=code,
            record_id=invitation.record_id,
            wave=invitation.wave,
            recalls=invitation.recalls,
        )

    def _plans(self, errand: Errand, code: str | None = None) -> Plans:
        """Files are read once, but for an experiment, in which people differ."""
        if not (errand.protocol or errand.instrument):
            return {language: form.planned for language, (_, form) in self.model.versions.items()}
        key = (errand.protocol, errand.instrument, errand.language)
        if key not in self._read or any(each.arm for each in self._read[key].values()):
            self._read[key] = self._plans_for(errand, code)
        return self._read[key]

    def _engines_for(self, protocol: Protocol, may_download: bool = False) -> Engines:
        if protocol.is_questionnaire:
            return NoEngines(self.model.engines.settings, protocol)
        if protocol.language not in self._engines:
            self._engines[protocol.language] = self.model.engines.in_language(protocol.language, may_download)
        return self._engines[protocol.language]
