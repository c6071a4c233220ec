"""Draw the site's icons from the favicon: `python -m scripts.icons`."""

from playwright.sync_api import sync_playwright

from harness import chromium
from harness.command import ROOT

PACKAGE = ROOT / "src" / "sevens_out"
# A home screen may cut an icon to a circle, so the pips keep to its middle.
STYLE = "body { margin: 0; padding: 12vw; background: #17593f } svg { display: block }"

if __name__ == "__main__":
    with sync_playwright() as playwright:
        browser = chromium.launch(playwright)
        for size in (192, 512):
            page = browser.new_page(viewport={"width": size, "height": size})
            page.set_content((PACKAGE / "pages" / "static" / "icon.svg").read_text())
            page.add_style_tag(content=STYLE)
            page.screenshot(path=PACKAGE / "offline" / "static" / f"icon-{size}.png")
