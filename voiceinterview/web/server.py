"""The routes, and who gets past them."""

import asyncio
import socket
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from urllib.parse import quote, urlsplit

import jinja2
import uvicorn
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import Route, WebSocketRoute
from starlette.websockets import WebSocket

from voiceinterview.errors import UserError
from voiceinterview.locales import catalog, locale_for
from voiceinterview.models.services import is_this_computer
from voiceinterview.records.invitations import Invitation
from voiceinterview.study.core import Study
from voiceinterview.web.panel import PanelDoor
from voiceinterview.web.site import Site
from voiceinterview.web.visit import LAST_WORDS_SECONDS, Visit
from voiceinterview.web.wire import CLOSING_SECONDS, LARGEST_MESSAGE_BYTES, Ending, Wire

STATIC = Path(__file__).with_name("static")
PAGES = jinja2.Environment(loader=jinja2.FileSystemLoader(Path(__file__).with_name("pages")), autoescape=True)
MOST_CONNECTIONS = 600
TRY_AGAIN_LATER = 1013
MEDIA_TYPES = {".css": "text/css", ".js": "text/javascript"}
HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; "
    "img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",  # the address holds the key
    "Cache-Control": "no-store",
    "X-Content-Type-Options": "nosniff",
    "X-Robots-Tag": "noindex",
    "Permissions-Policy": "microphone=(self), camera=()",
}


class Door:
    def __init__(self, site: Site) -> None:
        self._site, self._public = site, urlsplit(site.settings.base_url or "")
        self._files = {file.name: file.read_bytes() for file in STATIC.iterdir()}
        self._visits: dict[str, Visit] = {}
        self._connections = 0

    def app(self) -> Starlette:
        routes = [
            Route("/i/{token}", self._page),
            Route("/{kind}/{token}/", _without_slash),
            Route("/s/{token}", PanelDoor(self._site, self._turn_away).enter),
            Route("/static/{name}", self._static),
            Route("/{rest:path}", self._nothing),
        ]
        return Starlette(routes=[WebSocketRoute("/i/{token}/ws", self._connect), *routes])

    async def _page(self, request: Request) -> Response:
        if not (invitation := self._valid(request.path_params["token"])):
            return await self._nothing(request)
        try:
            form = self._site.reception.sitting(invitation, request.query_params.get("language", "")).form
        except UserError:  # its record cannot be read, which the page is told once it connects
            form = self._site.reception.model.form
        protocol = form.planned.protocol
        wording = {key: protocol.phrase(key) for key in catalog.source_phrases()}
        others = list(map(locale_for, form.other_languages))
        return _html("index.html", 200, locale=protocol.locale, t=wording, others=others)

    async def _static(self, request: Request) -> Response:
        if (name := request.path_params["name"]) not in self._files:
            return await self._nothing(request)
        return Response(self._files[name], 200, HEADERS, MEDIA_TYPES[Path(name).suffix])

    async def _nothing(self, _: Request) -> Response:
        """The same for a wrong, an expired and a revoked link."""
        return self._turn_away("invalid", 404)

    def _turn_away(self, why: str, status: int) -> Response:
        """In all of the study's languages, as nothing says which is theirs."""
        protocols = [form.planned.protocol for _, form in self._site.reception.model.versions.values()]
        return _html("invalid.html", status, protocols=protocols, why=why)

    def _valid(self, token: str) -> Invitation | None:
        invitation = self._site.reception.invitations.find(token)
        return invitation if invitation and invitation.is_valid else None

    def _is_our_page(self, connection: WebSocket) -> bool:
        origin = connection.headers.get("origin", "").lower()
        host = connection.headers.get("host", "").lower()
        public = f"{self._public.scheme}://{self._public.netloc}".lower()
        return origin in (f"http://{host}", f"https://{host}", public.removesuffix(":443"))

    async def _connect(self, connection: WebSocket) -> None:
        if not (self._is_our_page(connection) and (invitation := self._valid(connection.path_params["token"]))):
            await connection.close()
            return
        await connection.accept()
        if self._connections >= MOST_CONNECTIONS:
            await connection.close(TRY_AGAIN_LATER)
            return
        self._connections += 1
        query, earlier = connection.query_params, self._visits.get(invitation.record_id)
        session, count = query.get("session", ""), query.get("received", "")[:12]
        try:
            if session and earlier and earlier.wire.session == session and not earlier.wire.is_closed:
                await earlier.wire.carry(connection, int(count) if count.isdecimal() else 0)
            else:
                wire = Wire(session)
                await asyncio.gather(wire.carry(connection), self._take_over(invitation, wire, query))
        finally:
            self._connections -= 1

    async def _take_over(self, invitation: Invitation, wire: Wire, query: Mapping[str, str]) -> None:
        visit, earlier = Visit(self._site, invitation, wire, query), self._visits.get(invitation.record_id)
        self._visits[invitation.record_id] = visit
        try:
            if earlier:
                earlier.wire.close(Ending.ELSEWHERE)
                await earlier.is_over.wait()
            if not wire.is_closed and self._valid(invitation.token):
                await visit.attend()
        finally:
            wire.close(Ending.OVER)
            visit.is_over.set()
            if self._visits[invitation.record_id] is visit:
                del self._visits[invitation.record_id]


async def _without_slash(request: Request) -> Response:
    """Mail programs and people add one."""
    address = f"../{quote(request.path_params['token'], safe='')}" + f"?{request.url.query}" * bool(request.url.query)
    return RedirectResponse(address, headers=HEADERS)


def _html(name: str, status: int, **facts: object) -> Response:
    return Response(PAGES.get_template(name).render(facts), status, HEADERS, "text/html")


def serve(study: Study, host: str, port: int, text: bool, minutes: float | None, consent: str | None) -> None:
    try:  # before the models load, so that a busy port shows at once
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        cause = str(error.strerror).split(" (")[0]
        raise UserError(f"Cannot listen on {host}, port {port}: {cause}. Try another --port.") from error
    with listener, suppress(KeyboardInterrupt):
        site, address = Site(study, text, minutes, consent), f"http://{host}:{listener.getsockname()[1]}"
        if not is_this_computer(host):
            site.report("This is plain HTTP: words cross the network unencrypted, and browsers refuse the microphone.")
        site.report(f"Serving on {address}, with room for {site.room} at once. {site.reception.model.caption}")
        uvicorn.Server(_config(site)).run([listener])


def _config(site: Site) -> uvicorn.Config:
    return uvicorn.Config(
        Door(site).app(),
        ws="websockets-sansio",
        ws_max_size=LARGEST_MESSAGE_BYTES,
        ws_per_message_deflate=False,  # sound hardly compresses, and a small message could unpack to a huge one
        lifespan="off",
        log_level="critical",  # its lines hold links
        access_log=False,
        server_header=False,
        timeout_graceful_shutdown=LAST_WORDS_SECONDS + CLOSING_SECONDS + 1,
    )
