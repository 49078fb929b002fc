"""Draws the app icons and the link preview from the logo: ``python -m scripts.icons``. Needs Chromium."""

from base64 import b64encode

from playwright.sync_api import sync_playwright

from scripts.messages import ROOT
from tests.browser.checks import launch_chromium

IMAGES = ROOT / "frontend" / "static" / "images"


def _embedded(name: str) -> str:
    return f"data:image/svg+xml;base64,{b64encode((IMAGES / name).read_bytes()).decode()}"


def main() -> None:
    logo, lattice = _embedded("logo.svg"), _embedded("jaali.svg")
    frame = "margin: 0; height: 100vh; display: flex; gap: 40px; align-items: center; justify-content: center"
    # A launcher may crop an icon to the circle that holds its middle four fifths.
    icon = f'<body style="{frame}; background: #09454d"><img src="{logo}" style="width: 80%">'
    preview = (
        f'<body style="{frame}; background: #09454d url({lattice}) center / 150px; font: 600 128px Noto Serif, serif">'
        f'<img src="{logo}" width="300"><span style="color: #fbf5e6">Spider<span style="color: #f7b538">Hub'
    )
    pictures = [("icon-192", icon, 192, 192), ("icon-512", icon, 512, 512), ("preview", preview, 1200, 630)]
    with sync_playwright() as playwright:
        page = launch_chromium(playwright).new_page()
        for name, html, width, height in pictures:
            page.set_viewport_size({"width": width, "height": height})
            page.set_content(html)
            page.screenshot(path=IMAGES / f"{name}.png")


if __name__ == "__main__":
    main()
