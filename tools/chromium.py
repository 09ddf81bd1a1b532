"""The browser for the tests and the benchmark."""

import os
import shutil

from playwright.sync_api import Playwright


def find_chromium(playwright: Playwright, *preferred: str) -> str | None:
    """The one named in HANDCRAFT_CHROMIUM, or one on the path, or Playwright's own."""
    names = [os.environ.get("HANDCRAFT_CHROMIUM", ""), *preferred, "chromium", "chromium-browser"]
    names += ["google-chrome", playwright.chromium.executable_path]
    return next(filter(None, map(shutil.which, names)), None)
