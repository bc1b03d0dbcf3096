"""The lines that tell the step at which a deal failed."""

from collections.abc import Iterator

from fairdeal.core.checks import Check
from fairdeal.core.messages import Entry
from fairdeal.games.base import Game
from fairdeal.reporting.entry_rows import entry_row
from fairdeal.reporting.faulty_steps import FaultyStep
from fairdeal.reporting.phrases import ITEMS, LABELLED
from fairdeal.reporting.rows import Row
from fairdeal.text import Text, plain

_AT = Text("It went wrong at entry {index} of the log", "问题出在第 {index} 条记录")
_YOU_SAW = Text("At entry {index} of the log, your device saw", "第 {index} 条记录，你的设备看到的是")
_BUNDLE_HAS = Text("The bundle has instead", "证明文件里却是")
_ROLL = Text("A roll, counted from 1 as on dice", "掷骰或随机取数（和骰子一样从 1 起算）")
_SIDES = {
    Check.LOCK_CARDS.number: (
        Text("Put into the shuffle against the rules", "不该洗入却被洗入的牌"),
        Text("Left out of the shuffle", "该洗入却被漏掉的牌"),
    ),
    Check.ROLL.number: (
        Text("The dealer logged", "发牌方记录的是"),
        Text("The players' randomness gives", "按玩家的随机数应当是"),
    ),
    Check.CARD_HELD.number: (Text("Not dealt to that seat", "并未发给该座位的牌"), plain("")),
    Check.PUBLIC_FACE.number: (
        Text("The dealer logged", "发牌方记录的是"),
        Text("The card at that position is", "该位置上的牌其实是"),
    ),
    Check.NOTE.number: (Text("You were shown", "你看到的是"), Text("The deck had", "牌堆中本是")),
}


def fault_rows(game: Game, step: FaultyStep, reader: int | None) -> Iterator[Row]:
    def told(name: Text, entry: Entry) -> Row:
        if entry["type"] == "roll" and step.check == Check.ROLL.number:
            return Row(name, _ROLL)
        named = entry["action"] if entry["type"] == "move" else None
        action = next((action for action in step.actions if action.name == named), None)
        row = entry_row(game, entry, action, reader=reader)
        what = LABELLED.fill(name=row.name, value=row.before) if row.before else row.name
        return row._replace(name=name, before=what)

    # The entry that brings a false card is often innocent, such as the last reveal.
    if step.check != Check.NOTE.number or not step.logged:
        yield told((_YOU_SAW if step.exported else _AT).fill(index=step.log_index), step.entry)
    if step.exported:
        yield told(_BUNDLE_HAS, step.exported)
    for name, items in zip(_SIDES.get(step.check, ()), (step.logged, step.due), strict=False):
        if values := [plain(item + 1) for item in items if isinstance(item, int)]:
            yield Row(name, ITEMS.join(values))
        elif items:
            yield Row(name, faces=list(map(str, items)))
