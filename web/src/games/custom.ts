/** An operator's own game, from a definition of version 1. */
import { need, ownTitle, stateless, type Game } from "./game";
import { playLayout } from "./layout";
import { hasExactly, isInteger } from "./lists";
import { text } from "./text";

const MOST = 1024;

const isWord = (value: unknown): value is string =>
  typeof value === "string" && isInteger([...value].length, 1, 40);

const isList = <T>(
  value: unknown,
  least: number,
  most: number,
  isItem: (x: unknown) => x is T,
): value is T[] =>
  Array.isArray(value) && isInteger(value.length, least, most) && value.every((item) => isItem(item));

export function customGame(definition: unknown): Game {
  need(
    hasExactly(definition, ["format", "version", "title", "faces", "seats", "hands", "stages"]),
    "a field is missing or unknown",
    "缺少字段或有未知字段",
  );
  const { format, version, title, faces, seats, hands, stages } = definition;
  need(format === "fairdeal-game" && version === 1, "its format or version is unknown", "格式或版本未知");
  need(isWord(title), "the title needs 1 to 40 characters", "名称须为 1 到 40 个字符");
  need(isList(faces, 2, MOST, isWord), "it needs 2 to 1,024 faces", "须有 2 到 1024 个牌面");
  need(hasExactly(seats, ["least", "most"]), "seats needs least and most", "seats 须有 least 和 most");
  const { least, most } = seats;
  need(isInteger(least, 1, 10) && isInteger(most, least, 10), "seats must be 1 to 10", "座位数须为 1 到 10");

  const isPositions = (value: unknown): value is number[] =>
    isList(value, 1, MOST, (position) => isInteger(position, 0, faces.length - 1));
  const isStage = (value: unknown): value is { title: string; positions: number[] } =>
    hasExactly(value, ["title", "positions"]) && isWord(value.title) && isPositions(value.positions);
  need(
    isList(hands, most, most, isPositions),
    "each seat needs a hand of positions in the deck",
    "每个座位须有一手牌，且位置在牌堆之内",
  );
  need(
    isList(stages, 0, MOST, isStage),
    "each stage needs a title and positions in the deck",
    "每个阶段须有名称，且位置在牌堆之内",
  );
  const used = [...hands.flat(), ...stages.flatMap((stage) => stage.positions)];
  need(new Set(used).size === used.length, "a position is used twice", "有位置重复使用");

  const layout = {
    hands,
    stages: stages.map((stage) => ({ title: text(stage.title, stage.title), slots: stage.positions })),
  };
  return {
    ...stateless,
    name: "custom",
    title: ownTitle(text(title, title)),
    notChecked: text(
      "The operator defined this game. Only who gets which card is checked, not its rules or scores.",
      "这个游戏由运营方定义。只验证谁得到哪张牌，不验证玩法和计分。",
    ),
    faces,
    // A layout's faces are only words, even where they are spelt like cards.
    sets: [],
    hasShowdown: true,
    seats: { least, most },
    play: (table) => playLayout(table, layout),
  };
}
