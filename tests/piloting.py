"""Steps that the tests of the terminal's screens share."""

import asyncio
import re

from support import until
from textual.message_pump import active_app

QUIET_TURNS = 20  # of the event loop: between two messages, a task can be at work with none queued


def text_of(app):
    lines = [strip.text.rstrip() for strip in app.screen._compositor.render_strips()]
    text = re.sub(r"web-\w{12}", "web-000000000000", "\n".join(lines))
    return re.sub(r"\d{8}-\d{6}-\w{6}", "20000101-000000-000000", text)


async def shows(pilot, text):
    await until(lambda: text in text_of(pilot.app), 30)
    await pilot.pause()


async def until_at_rest(*_):
    """In place of the pilot's own wait, which takes a process that gets no processor time for one that has finished."""
    app, quiet_turns = active_app.get(), 0
    async with asyncio.timeout(60):
        while app.is_running and app.screen_stack and quiet_turns < QUIET_TURNS:
            quiet_turns = 0 if _has_work(app) else quiet_turns + 1
            await asyncio.sleep(0 if quiet_turns else 0.005)


def _has_work(app):
    screen = app.screen
    nodes = [app, *screen.walk_children(with_self=True)]
    is_undrawn = screen._callbacks or screen._layout_required or screen._dirty_widgets
    return not app._exit and (is_undrawn or not screen.is_mounted or any(each.message_queue_size for each in nodes))
