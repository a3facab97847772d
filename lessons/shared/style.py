"""The page's style sheet, with the palette as CSS variables."""

from functools import cache

from core.palette import PALETTE

from .browser import ASSETS


@cache
def style_sheet() -> str:
    variables = "".join(
        f"--{role}:light-dark({colour.light},{colour.dark});" for role, colour in PALETTE.items()
    )
    # KaTeX takes only fixed colours, so formulas carry the light ones and are repainted here.
    formulas = "".join(
        f'.katex [style*="rgb{tuple(bytes.fromhex(colour.light[1:]))}"]'
        f"{{color:var(--{role})!important}}"
        for role, colour in PALETTE.items()
    )
    sheets = "".join(path.read_text(encoding="utf-8") for path in sorted(ASSETS.rglob("*.css")))
    return f"<style>:root{{{variables}}}{formulas}{sheets}</style>"
