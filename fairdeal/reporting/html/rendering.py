"""Fills a template. This is the one way that words get into a page."""

import base64
import hashlib
import re
from collections.abc import Sequence
from functools import cache

from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined

from fairdeal import __version__
from fairdeal.text import Language, Text, printable

_SHARED = "fairdeal.reporting.html"

# Hebrew, Arabic and the other right-to-left scripts. No word of ours has them, so a run is somebody's text.
_RTL = "[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff]+"
# A browser would break the line after an option's dashes.
_OPTION = "--[a-z][a-z-]{1,15}"
# Only our own commands count, so backticks in somebody else's text stay as they are.
_COMMAND = f"fairdeal (?:audit|evidence|games|inspect|luck|verify)(?: {_OPTION}| [A-Z]{{1,8}})*"
_SET_APART = re.compile(f"(?P<rtl>{_RTL}(?: +{_RTL})*)|`(?P<command>{_COMMAND})`|(?P<option>{_OPTION})")
_MARKUP = {
    "rtl": "<bdi>{}</bdi>",
    "command": '<code class="command">{}</code>',
    "option": '<code class="option">{}</code>',
}
# A tag, or a whole element that can hold no markup or is set apart already. No value can hold a `<` or `>`.
_NO_PROSE = r"<(head|svg|code|bdi)\b.*?</\1>|<[^>]*>"
_PIECE = re.compile(f"{_NO_PROSE}|(?P<prose>[^<]+)", re.DOTALL)


def render(package: str, template: str, styles: Sequence[str], language: Language, **values: object) -> str:
    """A page that can run no script and load nothing, from the `templates` folder of a package.

    Its policy allows the style sheets alone, so a template may have no `style` attribute. A template need do
    nothing to have commands and options set as code, and right-to-left letters isolated.
    """
    environment = _environment(package, language)
    css = "".join("\n" + environment.get_template(name).render() for name in ("page.css", *styles))
    digest = base64.b64encode(hashlib.sha256(css.encode()).digest()).decode("ascii")
    shell = {"language": language, "css": css, "css_digest": digest, "version": __version__}
    page = environment.get_template(template).render(shell, **values)
    return _PIECE.sub(lambda piece: _SET_APART.sub(_marked, piece[0]) if piece["prose"] else piece[0], page)


@cache
def _environment(package: str, language: Language) -> Environment:
    def shown(value: object) -> object:
        """Every value passes through here, so control and direction characters are always spelled out."""
        words = value.say(language) if isinstance(value, Text) else value
        return words if hasattr(words, "__html__") else printable(str(words))

    environment = Environment(
        loader=ChoiceLoader([PackageLoader(package), PackageLoader(_SHARED)]),
        autoescape=True,
        finalize=shown,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters["thousands"] = "{:,}".format
    return environment


def _marked(found: re.Match[str]) -> str:
    """The words are escaped already. Isolated, right-to-left letters cannot reorder the words around them."""
    assert found.lastgroup
    return _MARKUP[found.lastgroup].format(found[found.lastgroup])
