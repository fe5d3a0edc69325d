"""`voiceinterview serve`"""

import importlib.util
import socket
from typing import Any

import click

from voiceinterview.cli.authoring import protocol_for_study
from voiceinterview.cli.engines import Engines
from voiceinterview.cli.invite import DEFAULT_PORT
from voiceinterview.cli.output import note
from voiceinterview.cli.settings import HEARING, SPEAKING, THINKING, load_settings, setting_options
from voiceinterview.errors import UserError, not_installed
from voiceinterview.interview.events import Planned
from voiceinterview.interview.interviewer import Interviewer
from voiceinterview.models.choose import is_embedded
from voiceinterview.models.cores import compute_threads
from voiceinterview.models.services import is_this_computer
from voiceinterview.records.consent import ConsentForm, parse_scopes
from voiceinterview.records.store import Store

# Measured on two cores; see docs/performance.md.
CORES_EACH_EMBEDDED, SPOKEN_PER_CORE = 2, 2
MOST_TYPED = 100
WEB_EXTRA = ("starlette", "uvicorn", "websockets")


@click.command()
@click.option(
    "--port", type=click.IntRange(0, 65535), default=DEFAULT_PORT, metavar="N", help=f"Default {DEFAULT_PORT}."
)
@click.option("--host", default="127.0.0.1", metavar="ADDRESS", help="Default: this computer only, behind your proxy.")
@click.option("--minutes", type=click.FloatRange(1, 600), metavar="N", help="Aim for this length.")
@click.option("--text", is_flag=True, help="Typed interviews only; no sound is used.")
@click.option("--consent", metavar="SCOPE,...", help="Already given by everyone invited; skips the consent page.")
@setting_options(
    *("protocol", *THINKING, *HEARING, *SPEAKING, "patience", "contacts"),
    *("base-url", "completion-code", "redirect", "max-spoken", "max-typed"),
)
def serve_command(port: int, host: str, minutes: float | None, text: bool, consent: str | None, **flags: Any) -> None:
    """Let people take part from a browser, through the links that `invite` makes. Ctrl-C pauses them all."""
    if not all(map(importlib.util.find_spec, WEB_EXTRA)):
        raise not_installed("serve", *WEB_EXTRA)
    from voiceinterview.web.gate import Gate
    from voiceinterview.web.server import serve
    from voiceinterview.web.site import Site

    settings, store = load_settings(flags), Store()
    scopes = parse_scopes(consent) if consent is not None else None
    planned = Planned(protocol=protocol_for_study(settings), minutes=minutes)
    store.check_writable()
    is_small, cores = is_embedded(settings.model), compute_threads()
    places = settings.max_spoken or max(1, cores // CORES_EACH_EMBEDDED if is_small else cores * SPOKEN_PER_CORE)
    spoken = Gate(places)
    typed = spoken if is_small and not settings.max_typed else Gate(settings.max_typed or MOST_TYPED)
    with _listening(host, port) as listener:  # before the models load, so that a busy port shows at once
        engines = Engines(settings, planned.protocol.language, hears=not text, speaks=not text, conversations=places)
        site = Site(
            store=store,
            form=ConsentForm(planned, engines.recipients, settings.study, by_link=True),
            given_scopes=scopes,
            interviewer=Interviewer(engines.model, settings.deadline, engines.screener),
            ear=engines.ear,
            voice=engines.voice,
            patience=settings.patience,
            engines=engines.names | {"through": "browser"},
            options=settings.remembered(),
            spoken=spoken,
            typed=typed,
            completion_code=settings.completion_code,
            redirect=settings.redirect,
            report=note,
        )
        if not is_this_computer(host):
            note("This is plain HTTP: words cross the network unencrypted, and browsers refuse the microphone.")
        room = (
            f"{typed.limit} typed"
            if text
            else f"{places} spoken" + (" or typed" if typed is spoken else f" and {typed.limit} typed")
        )
        note(f"Serving on http://{host}:{listener.getsockname()[1]}, with room for {room} at once. {engines.caption}")
        serve(site, listener, settings.base_url)


def _listening(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        raise UserError(
            f"Cannot listen on {host}, port {port}: {str(error.strerror).split(' (')[0]}. Try another --port."
        ) from error
