"""Steps that the tests in Chromium share. With SCREENSHOTS set to a folder, they save pictures."""

import os

from playwright.async_api import expect

SIZES = {"phone": {"width": 375, "height": 667}, "desktop": {"width": 1280, "height": 800}}
expect.set_options(timeout=90_000)


async def look(page, name):
    assert await page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    for size, viewport in reversed(SIZES.items()) if (folder := os.environ.get("SCREENSHOTS")) else ():
        await page.set_viewport_size(viewport)
        await page.screenshot(path=f"{folder}/web-{name}-{size}.png")


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)
