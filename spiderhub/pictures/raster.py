"""SVG to PNG. resvg holds the GIL while it draws, so this runs in a pool's process, and imports no Django."""

from pathlib import Path

import resvg_py

FONTS = Path(__file__).with_name("fonts")


def to_png(svg: str) -> bytes:
    return resvg_py.svg_to_bytes(svg_string=svg, font_dirs=[str(FONTS)], skip_system_fonts=True)
