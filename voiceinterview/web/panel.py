"""The door for a recruitment panel's study link."""

import asyncio
import re
from collections.abc import Callable

from starlette.requests import Request
from starlette.responses import RedirectResponse, Response

from voiceinterview.errors import UserError
from voiceinterview.records.invitations import digest
from voiceinterview.records.study_links import Full, Taken
from voiceinterview.web.site import Site
from voiceinterview.web.wire import Allowance

ID_PARAMETERS = ("prolific_pid", "pid", "workerid", "participantid", "id")
ID = re.compile(r"[A-Za-z0-9][A-Za-z0-9_-]{0,99}")
ARRIVALS_PER_SECOND, ARRIVAL_BURST = 1, 60
REMEMBERED_SECONDS = 90 * 86_400


class PanelDoor:
    """An id opens nothing that exists. The way back to a sitting is its own link, which a cookie also holds."""

    def __init__(self, site: Site, turn_away: Callable[[str, int], Response]) -> None:
        self._site, self._turn_away = site, turn_away
        self._arrivals = Allowance(ARRIVALS_PER_SECOND, ARRIVAL_BURST)

    async def enter(self, request: Request) -> Response:
        reception = self._site.reception
        if not (link := reception.study_links.find(request.path_params["token"])):
            return self._turn_away("invalid", 404)
        given = {name.lower(): value.strip() for name, value in request.query_params.items()}
        code = next((given[name] for name in ID_PARAMETERS if name in given), "")
        if not ID.fullmatch(code) or request.method != "GET":
            return self._turn_away("panel-no-id", 400)
        cookie = digest(f"{link.token} {code.casefold()}")[:16]
        invitation = reception.invitations.find(request.cookies.get(cookie, ""))
        if not (invitation and invitation.is_valid):
            if not self._arrivals.spares(1):
                return self._turn_away("panel-busy", 429)
            try:
                invitation = await asyncio.to_thread(reception.study_links.admit, link, code)
            except Taken:
                return self._turn_away("panel-taken", 409)
            except Full:
                return self._turn_away("panel-full", 410)
            except UserError as error:
                self._site.report(f"Somebody who came by the study link was turned away: {error}")
                return self._turn_away("panel-full", 410)
        response = RedirectResponse(f"../i/{invitation.token}", 303, {"Cache-Control": "no-store"})
        is_secure = (self._site.settings.base_url or "").startswith("https")
        response.set_cookie(cookie, invitation.token, REMEMBERED_SECONDS, path=None, secure=is_secure, httponly=True)
        return response
