"""Checks a page's accessibility with axe-core."""

from axe_playwright_python.sync_playwright import Axe

SERIOUS = {"serious", "critical"}


def assert_fits_and_is_accessible(page):
    """Fails if the page scrolls sideways, or is not accessible."""
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]
    assert_accessible(page)


def assert_accessible(page):
    """Fails if axe-core finds anything serious on the page as it stands, in the light theme or the dark."""
    axe, root = Axe(), page.locator("html")
    chosen = root.get_attribute("data-theme")
    found = []
    for theme in "light", "dark":
        root.evaluate("(root, theme) => { root.dataset.theme = theme }", theme)
        # Preloading would fetch the stylesheets again, for rules that are off by default.
        results = axe.run(page, options={"resultTypes": ["violations"], "preload": False})
        found += [
            f"{theme}: {violation['id']} at {node['target']}: {node['failureSummary']}"
            for violation in results.response["violations"]
            for node in violation["nodes"]
            if node["impact"] in SERIOUS
        ]
    root.evaluate("(root, theme) => { root.dataset.theme = theme }", chosen)
    assert not found, "\n".join(found)
