import pytest

from build_site import faults


@pytest.mark.parametrize(
    ("body", "fault"),
    [
        ('<a href="gone.html">', "broken link"),
        ('<a href="page.html#gone">', "broken link"),
        ('<script src="https://example.org/a.js">', "needs the network"),
        ('<img alt="page.png" src="page.html">', "no alt text"),
    ],
)
def test_the_site_check_finds(tmp_path, body, fault):
    sound = '<p id="top"><a href="#top"><a href="https://example.org"><img alt="Two cards" src="">'
    (tmp_path / "page.html").write_text(sound + body)
    [found] = faults(tmp_path)
    assert fault in found
