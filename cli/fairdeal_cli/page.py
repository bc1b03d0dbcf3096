"""The shell of every HTML page, and the one way that words get into it."""

import base64
import hashlib
from html import escape

from fairdeal.text import Language, Text, printable

_STYLE = """
:root { color-scheme: light dark; --paper: #fff; --ink: #1b1f24; --soft: #525b66; --line: #ccd2d9;
  --panel: #f4f6f8; --verified: #14692e; --incomplete: #855600; --failed: #b3161f; }
@media screen and (prefers-color-scheme: dark) {
  :root { --paper: #14171b; --ink: #e7eaee; --soft: #a4adb8; --line: #3a424c; --panel: #1e232a;
    --verified: #62d183; --incomplete: #e8b84a; --failed: #ff8a8a; }
}
* { box-sizing: border-box; }
html { -webkit-text-size-adjust: 100%; }
body { max-width: 48rem; margin: 0 auto; padding: 1rem; background: var(--paper); color: var(--ink);
  font: 1rem/1.55 system-ui, sans-serif; overflow-wrap: anywhere; }
h1 { font-size: 1.4rem; line-height: 1.3; margin: 0 0 .5rem; }
h2 { font-size: 1.15rem; margin: 1.75rem 0 .5rem; border-bottom: 1px solid var(--line); }
h3 { font-size: 1rem; margin: 0 0 .25rem; }
h1, h2, h3 { break-after: avoid; }
p, dl, ul { margin: .4rem 0; }
ul { padding-left: 1.25rem; }
dt, .aside { color: var(--soft); font-size: .875rem; }
dd { margin: 0; }
dl > div { display: flex; flex-wrap: wrap; align-items: center; gap: 0 .6rem; margin-bottom: .4rem; }
dl > div, li { break-inside: avoid; }
code { font-size: .9em; }
.option { white-space: nowrap; }
.tally { color: var(--tone); font-weight: 700; }
.verified { --tone: var(--verified); }
.incomplete, .warning { --tone: var(--incomplete); }
.failed { --tone: var(--failed); }
.panel { margin: .75rem 0; padding: .75rem; background: var(--panel); border-radius: .4rem;
  border-left: .3rem solid var(--tone, var(--line)); }
.panel h1, .panel h3 { color: var(--tone, var(--ink)); }
@media print {
  :root { color-scheme: light; --panel: #fff; }
  body { max-width: none; padding: 0; font-size: 10.5pt; }
}
"""


def escaped(words: str) -> str:
    """Safe in an element or a quoted attribute, with control and direction characters spelled out."""
    return escape(printable(words))


def isolated(words: str) -> str:
    """Somebody else's text. Right-to-left letters in it cannot reorder the words around it."""
    return f"<bdi>{escaped(words)}</bdi>"


def page(title: Text, body: str, language: Language, style: str = "") -> str:
    """A page that can run no script and load nothing. `body` is markup, and may have no `style` attribute."""
    css = _STYLE + style
    digest = base64.b64encode(hashlib.sha256(css.encode()).digest()).decode("ascii")
    policy = f"default-src 'none'; style-src 'sha256-{digest}'; base-uri 'none'; form-action 'none'"
    return (
        f'<!DOCTYPE html>\n<html lang="{"zh-Hans" if language == "zh" else "en"}">\n<head>\n'
        '<meta charset="utf-8">\n'
        f'<meta http-equiv="Content-Security-Policy" content="{policy}">\n'
        '<meta name="generator" content="fairdeal">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{escaped(title.say(language))}</title>\n<style>{css}</style>\n</head>\n"
        f"<body>\n<main>\n{body}\n</main>\n</body>\n</html>\n"
    )
