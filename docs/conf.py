"""Sphinx settings. The source folder is the repository, so links work on GitHub and on the site."""

from typing import Any

from myst_nb.core.render import MimeData, NbElementRenderer

project = html_title = "Handcraft"
copyright = "2026, the Handcraft authors"
extensions = ["myst_nb", "sphinx.ext.autodoc", "sphinx.ext.viewcode"]
root_doc = "docs/index"
include_patterns = ["README.md", "CONTRIBUTING.md", "data/*.md", "docs/*", "notebooks/*.ipynb"]

nb_execution_mode = "off"  # the stored outputs are tested by nbval
nb_merge_streams = True
myst_heading_anchors = 3
default_role = "literal"
autodoc_member_order = "bysource"

html_theme = "furo"
html_theme_options = {
    "light_css_variables": {"color-brand-primary": "#17513c", "color-brand-content": "#17694b"},
    "dark_css_variables": {"color-brand-primary": "#8fd6b8", "color-brand-content": "#8fd6b8"},
    "top_of_page_buttons": [],
}
html_static_path = ["_static"]
html_css_files = ["lessons.css"]
html_extra_path = ["_root"]
html_copy_source = html_domain_indices = False

_render_image = NbElementRenderer.render_image


def _render_image_with_alt(renderer: NbElementRenderer, data: MimeData) -> list[Any]:
    """myst-nb takes a picture's width from its output, but not its alt text."""
    nodes = _render_image(renderer, data)
    nodes[0]["alt"] = data.output_metadata[data.mime_type]["alt"]
    return nodes


NbElementRenderer.render_image = _render_image_with_alt
