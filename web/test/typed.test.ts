/** Typed cards are read, refused and compared as on the command line. */
import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, describe, test } from "node:test";
import { Refusal } from "../src/formats/refusal";
import { deckOf, typedEntries, typedExample, withSeen } from "../src/typed";
import { without } from "../src/games/lists";
import { shortName } from "../src/typed/names";
import { readCards } from "../src/typed/reading";
import { verify } from "../src/verifier";
import { commandLines, flags, python, skip } from "./python-support";

const WAYS =
  `As Kd|AsKd|as,KD|Ａｓ　Ｋｄ|♠A♦K|A♠\ufe0f K♦\ufe0f|♤A、♢K|A ♠ K ♦|黑桃a，方塊k|[As]/[Kd]|As-Kd|ace of spades
King of Diamonds|clubs ten|queen h|jack 草花|10h|紅桃１０|❤\ufe0f10|葵扇9|方砖8 方片7|♣22|♠AK10 ♥2|大王小王|BJ sj|Big Joker
little joker|black joker|red joker|大鬼 小鬼|2s|2S|JsJd|33410k|44♠5|♠4 45|小王AA大王|A_K|K|10|T|123m|一万 二萬 3万|一二三万|幺筒
１２３Ｍ|1-characters 3w 4man|0m|赤5万|红五万|伍萬|4056p|5餅 6pin 7 dots|2索 二條 3sou|幺鸡|東南西北|1234z|8z|南風 west wind North
紅中发白|發財 白板|red dragon, Green, white|red-5-characters|Red 5-characters|1f 6f|16f|Spring orchid fall|春蘭|梅花|竹子 菊花|Bamboo
red-5 blue-skip|红5蓝禁止|紅色５ 藍跳過|r5 b skip|y转向 g反轉|green+2|綠加二|green draw 2|wild+4 wild|+4、萬能牌|变色 加四|red 12|Xq|11h|♠|🂡
x\x1by|\u200b|A\ufeffs|\u202e|fire dragon|FIRE|龍龍|*|12 1|13|(a.b|ab|AB|Ab|😀😀|a\\u200bb|a\u200bb|${"As".repeat(1001)}`.split(
    /[|\n]/,
  );

const layout = (...faces: string[]) => ({
  ...{ format: "fairdeal-game", version: 1, title: "t", faces },
  ...{ seats: { least: 2, most: 2 }, hands: [[0], [1]], stages: [] },
});
const hearts = JSON.parse(
  readFileSync(new URL("../../examples/engines/hearts.json", import.meta.url), "utf8"),
);
const OWN_GAMES = {
  words: layout("Fire", "Fire Dragon", "龍", "*", "1", "3", "12", "As", "(a.b", "ab", "AB", "😀", "a\u200bb"),
  ranks: layout("3", "4", "10", "K"),
  tiles: layout("1m", "2s", "5p", "1z", "wild", "Kd"),
  "cards-first": {
    ...hearts,
    deck: [{ set: "standard" }, { set: "suited-tiles" }, { faces: ["wild", "0m"] }],
  },
  "tiles-first": { ...hearts, deck: [{ set: "suited-tiles" }, { set: "standard" }, { set: "color-cards" }] },
  "own-cards": hearts,
};
const GAMES =
  `guandan holdem short-deck doudizhu color-cards mahjong-beijing mahjong-xueliu blackjack baccarat
house-holdem stud five-card-draw zha-jin-hua niu-niu house-doudizhu pao-de-kuai sheng-ji house-color-cards house-mahjong riichi`.split(
    /\s/,
  );

/** The same numbers on every run. */
function seeded() {
  let state = 1;
  return <T>(items: readonly T[]): T => items[(state = (state * 48271) % (2 ** 31 - 1)) % items.length];
}

function orRefusal(work) {
  try {
    return work();
  } catch (error) {
    if (error instanceof Refusal) return error.text;
    throw error;
  }
}

test("a text box is cut into entries only at a deal's number", () => {
  assert.deepEqual(typedEntries(" \n"), []);
  assert.deepEqual(typedEntries("As Kd\r\ntable:\n2c\n\n第2局 3h\n３：4h"), [
    "As Kd table: 2c",
    "第2局 3h",
    "３：4h",
  ]);
});

describe("against the command line", { skip }, () => {
  let folder: string;
  const demos = {
    cheated: ["holdem", "--deals=2", "--cheat=wrong-card"],
    unopened: ["holdem", "--deals=2", "--cheat=omit-opening"],
    omitted: ["holdem", "--deals=2", "--cheat=omit-deal"],
    blind: ["zha-jin-hua", "--deals=2", "--cheat=omit-deal"],
    several: ["holdem", "--deals=3"],
  };
  const games = [...GAMES, ...Object.keys(OWN_GAMES)];
  const path = (demo: string, file = "seat-0.bundle.json") => join(folder, demo, file);

  function match(demo: string, file?: string, withReceipt = true) {
    const [bundle, receipt] = [path(demo, file), path(demo, "seat-0.receipt.jsonl")];
    const read = (name: string) => readFileSync(name, "utf8");
    const report = verify({ bundles: [read(bundle)], receipt: withReceipt ? read(receipt) : undefined });
    return {
      report,
      command: ["verify", bundle, ...flags("receipt", withReceipt ? [receipt] : []), "--json", "--lang=en"],
    };
  }

  let matches: ReturnType<typeof match>[];
  before(() => {
    folder = mkdtempSync(join(tmpdir(), "fairdeal-test-"));
    const all = { ...Object.fromEntries(games.map((name) => [name, [name, "--deals=1"]])), ...demos };
    for (const [name, definition] of Object.entries(OWN_GAMES))
      writeFileSync((all[name][0] = join(folder, `${name}.json`)), JSON.stringify(definition));
    const commands = Object.entries(all).map(([name, rest]) => [
      "demo",
      "--seed=2",
      `--out=${join(folder, name)}`,
      "--json",
      "--game",
      ...rest,
    ]);
    for (const { status, err } of commandLines(commands)) assert.notEqual(status, 2, err);
    matches = games.map((name) => match(name));
  });
  after(() => rmSync(folder, { recursive: true, force: true }));

  /** Gives the code of each case's first finding, or "refused". */
  function agreed(cases: (ReturnType<typeof match> & { typed: string[] })[]): string[] {
    const commands = cases.map(({ command, typed }) => [...command, ...flags("seen", typed)]);
    return commandLines(commands).map(({ status, out, err }, i) => {
      const [ours, about] = [
        orRefusal(() => withSeen(cases[i].report, cases[i].typed)),
        commands[i].join(" "),
      ];
      if (status === 2) {
        const cause = (words: string) => words.replace(/\s+/g, " ").split('": ').pop()!.trim();
        assert.equal(cause(ours.en ?? about), cause(err), about);
        return "refused";
      }
      const theirs = JSON.parse(out);
      // Both name the same cards, but only the command line puts copies of a card together.
      const finding = ({ code, severity, deal, seat }, words) => [
        code,
        severity,
        deal,
        seat,
        words.split(/[ .:]/).sort(),
      ];
      const verdicts = ({ verdict, deals }) => [verdict, ...deals.map((deal) => deal.verdict)];
      assert.deepEqual(
        [about, verdicts(ours), ours.seen.map((each) => finding(each, each.text.en))],
        [
          about,
          verdicts(theirs),
          theirs.findings.slice(-ours.seen.length).map((each) => finding(each, each.message)),
        ],
      );
      assert.deepEqual(structuredClone(ours), ours);
      return ours.seen[0].code;
    });
  }

  test("every way of writing cards is read or refused alike in every deck", () => {
    const pick = seeded();
    const short = WAYS.slice(0, -1);
    const texts = matches.map(({ report }) => {
      const [deck, faces] = [deckOf(report.game), [...new Set(report.game.faces)]];
      const names = [
        faces,
        ...["en", "zh"].map((language) => faces.map((face) => shortName(deck, face)[language])),
      ];
      const piece = () => pick(pick([short, ...names, ...names])) + pick(["", "", " ", "，", "-"]);
      return [
        ...WAYS,
        ...names.map((each) => each.join(" ")),
        ...Array.from({ length: 40 }, () => piece() + piece() + piece()),
      ];
    });
    const answers = python(
      "read_cards",
      games.map((name, i) => [path(name), texts[i]]),
    );
    matches.forEach(({ report }, i) => {
      const deck = deckOf(report.game);
      assert.ok(answers[i].filter(Array.isArray).length >= 10, games[i]);
      texts[i].forEach((text, j) =>
        assert.deepEqual(
          [games[i], text, orRefusal(() => readCards(text, deck))],
          [games[i], text, answers[i][j]],
        ),
      );
    });
  });

  test("each game's example can be typed, in both languages", () => {
    for (const { report } of [...matches, match("several")])
      for (const example of Object.values(typedExample(report)))
        assert.equal(withSeen(report, [example]).seen.length, 1);
  });

  test("in every game all that was seen matches, and one card more does not", () => {
    const pick = seeded();
    const cases = matches.flatMap((each) => {
      const [{ shown, board, public: open }] = each.report.deals;
      const own = [...shown.filter(({ kind }) => kind !== "glimpsed").map(({ face }) => face!), ...board];
      const loosely = own.map((face) =>
        /^0[mps]$/.test(face)
          ? `5${face[1]}`
          : each.report.game.name.match(/dou|guan|jack/)
            ? face.replace(/[shdc]$/, "")
            : face,
      );
      const extra = pick(without(each.report.game.faces, own).concat(own[0]));
      const texts = [
        `${loosely.join(",")} 桌面：${open.join(",")}`,
        [...own, ...each.report.game.faces.filter((face) => face === extra), extra].join(","),
        `${[...own, pick([...open, extra])].join(",")} table: ${extra}`,
      ];
      return texts.map((text) => ({ ...each, typed: [text] }));
    });
    const codes = agreed(cases);
    games.forEach((name, i) =>
      assert.deepEqual([name, ...codes.slice(3 * i, 3 * i + 2)], [name, "seen-matches", "seen-mismatch"]),
    );
  });

  test("cards that the files do not prove accuse nobody", () => {
    const blind = match("blind");
    assert.deepEqual([blind.report.deals[1].seated, blind.report.deals[1].shown], [true, []]);
    const partial = [
      blind,
      match("cheated"),
      match("unopened"),
      match("omitted"),
      match("several", "public.bundle.json"),
      match("several", "public.bundle.json", false),
      match("guandan", "public.bundle.json"),
      match("several", undefined, false),
    ];
    const cases = partial.flatMap((each) =>
      each.report.deals.flatMap(({ deal, shown }) =>
        [shown.flatMap(({ face }) => face ?? []).join(" ") || "2c", "As As As"].map((cards) => ({
          ...each,
          typed: [`${deal}: ${cards}`],
        })),
      ),
    );
    assert.deepEqual(new Set(agreed(cases)), new Set(["card-not-opened", "seen-matches", "seen-mismatch"]));
  });

  test("entries name their deal, and add up", () => {
    const several = match("several");
    const [first, second] = several.report.deals.map(({ dealt }) => dealt[0]);
    const table = [
      ["seen-matches", `第 2 局 ${second}`, `Deal １：${first}`],
      ["seen-matches", `1: TABLE : ${first} 桌面:`],
      ["seen-mismatch", `1: ${first}`, `1: ${first}`],
      ...[first, `${first} `.repeat(30), `4: ${first}`, "1:", "1: table:", "1: 1s"].map((typed) => [
        "refused",
        typed,
      ]),
    ];
    const codes = agreed(table.map(([, ...typed]) => ({ ...several, typed })));
    assert.deepEqual(
      codes,
      table.map(([code]) => code),
    );
  });
});
