"""Steps that the tests of the terminal's screens share."""

import re

from support import until


def text_of(app):
    lines = [strip.text.rstrip() for strip in app.screen._compositor.render_strips()]
    text = re.sub(r"web-\w{12}", "web-000000000000", "\n".join(lines))
    return re.sub(r"\d{8}-\d{6}-\w{6}", "20000101-000000-000000", text)


async def shows(pilot, text):
    await until(lambda: text in text_of(pilot.app), 30)
    await pilot.pause()
