"""Build the static site in build/site. Any warning, or a link that leads nowhere, fails it."""

import re
import shutil
import sys
from collections.abc import Iterator
from html import unescape
from pathlib import Path
from urllib.parse import unquote, urlsplit

ROOT = Path(__file__).resolve().parents[1]
SITE = ROOT / "build" / "site"
_REFERENCE = re.compile(r'<(a|img|link|script)\b[^>]*?\b(?:href|src)="([^"]*)"')


def faults(site: Path) -> Iterator[str]:
    """Broken links, pictures with no alt text, and anything fetched from outside the site."""
    pages = {path.resolve(): path.read_text(encoding="utf-8") for path in site.rglob("*.html")}
    for page, text in pages.items():
        for tag, address in _REFERENCE.findall(text):
            url = urlsplit(unescape(address))
            target = (page.parent / unquote(url.path)).resolve() if url.path else page
            if url.scheme or url.netloc:
                if tag != "a":
                    yield f"{page.name} needs the network for {address}"
            elif not target.exists() or (
                url.fragment and f'id="{unquote(url.fragment)}"' not in pages.get(target, "")
            ):
                yield f"{page.name} has a broken link to {address}"
        for image in re.findall(r"<img\b[^>]*>", text):
            if not re.search(r'alt="[^"]+ [^"]+"', image):
                yield f"{page.name} has a picture with no alt text"


def main() -> int:
    """Build from nothing, so that no stale page can hide a fault."""
    from sphinx.cmd.build import build_main

    shutil.rmtree(SITE, ignore_errors=True)
    options = ["--fail-on-warning", "--quiet", "--fresh-env", "--conf-dir", str(ROOT / "docs")]
    options += ["--doctree-dir", str(SITE.with_name("doctrees"))]
    if build_main([*options, str(ROOT), str(SITE)]):
        return 1
    problems = list(faults(SITE))
    print("\n".join(problems) or f"The site is at {SITE / 'index.html'}")
    return int(bool(problems))


if __name__ == "__main__":
    sys.exit(main())
