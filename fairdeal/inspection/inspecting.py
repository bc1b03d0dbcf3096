"""Lists what a file or an archive holds, and tells one deal."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from fairdeal.errors import InputError
from fairdeal.files.opening import naming, open_file
from fairdeal.files.paths import AnyPath
from fairdeal.games.base import Options
from fairdeal.inspection.contents import contents_of
from fairdeal.reporting.phrases import OPTIONS
from fairdeal.reporting.rows import written
from fairdeal.text import Language, Text

_UNCHECKED = Text(
    "Nothing was checked: this is only what the file says. For a verdict, run `fairdeal verify`.",
    "未做任何核对：这些只是文件自己的说法。要得到结论，请运行 `fairdeal verify`。",
)
_NO_DEAL = Text("it holds no deal {n} to tell", "其中没有可显示的第 {n} 局")


@dataclass(frozen=True)
class InspectedFile:
    """`what` is the `kind` in words, and `details` are names with values."""

    name: str
    kind: str
    what: Text
    details: Sequence[tuple[Text, Text]] = field(repr=False)
    deals: Sequence[int]
    _options: Options = field(default_factory=dict, repr=False)


@dataclass(frozen=True)
class StoryStep:
    text: Text = field(repr=False)
    cards: Sequence[str] = field(repr=False)


@dataclass(frozen=True)
class DealStory:
    """A deal, as the named file tells it."""

    file: str
    deal: int
    steps: Sequence[StoryStep] = field(repr=False)


@dataclass(frozen=True)
class Inspection:
    """What files say of themselves. It is no verdict, and `notice` says so to a reader."""

    files: Sequence[InspectedFile]
    story: DealStory | None

    @property
    def notice(self) -> Text:
        return _UNCHECKED

    def to_json(self, language: Language = "en") -> dict[str, Any]:
        return {
            "version": 1,
            "checked": False,
            "message": self.notice.say(language),
            "files": [_file_json(file, language) for file in self.files],
            "story": self.story and _story_json(self.story, language),
        }


def inspect_file(path: AnyPath, *, deal: int | None = None, seat: int | None = None) -> Inspection:
    """Say what a file is and holds, and tell `deal` or else the first. Nothing is checked.

    `seat` is the reader's in another site's record, which does not say whose it is.
    """
    files, story = [], None
    for saved in open_file(Path(path)):
        contents = contents_of(saved, seat)
        deals = sorted(contents.stories)
        number = min(deals, default=0) if deal is None else deal
        if contents.game and number in deals and (story is None or number < story.deal):
            rows = contents.stories[number]()
            steps = [StoryStep(written(contents.game, row), row.faces) for row in rows]
            story = DealStory(saved.name, number, steps)
        # The contents hold the whole parsed file, and a zip may have thousands of those, so none is kept.
        options = contents.game.options if contents.game else {}
        files.append(
            InspectedFile(saved.name, contents.kind, contents.what, contents.details, deals, options)
        )
    if deal is not None and story is None:
        with naming(path):
            raise InputError(_NO_DEAL.fill(n=deal))
    return Inspection(files, story)


def _file_json(file: InspectedFile, language: Language) -> dict[str, Any]:
    # Programs get the options as they are typed.
    typed = ", ".join(f"{name}={str(value).lower()}" for name, value in file._options.items())
    details = [
        {"name": name.say(language), "value": typed if name is OPTIONS else value.say(language)}
        for name, value in file.details
    ]
    return {"name": file.name, "kind": file.kind, "deals": list(file.deals), "details": details}


def _story_json(story: DealStory, language: Language) -> dict[str, Any]:
    steps = [{"text": step.text.say(language), "cards": list(step.cards)} for step in story.steps]
    return {"file": story.file, "deal": story.deal, "steps": steps}
