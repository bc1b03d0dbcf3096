/** The games' options, in words. */
import { text, type Text } from "./text";

/** An option of the game, in words. */
export interface OptionReport {
  /** As in the header. */
  name: string;
  value: boolean | number | string;
  title: Text;
  valueText: Text;
}

/** They are listed in this order. */
const TITLES = {
  rules: text("Rules", "规则"),
  deal_limit: text("Most deals in a match", "一场比赛最多局数"),
  failing_at_ace: text("After three failures at ace", "三次打 A 不过"),
  longest_bomb: text("Most cards in a bomb", "炸弹最多张数"),
  refusal: text("Refusing tribute with both big jokers", "有两张大王时抗贡"),
  equal_tributes: text("Of equal tributes, the winner takes that of", "贡牌一样大时向头游进贡的是"),
  judge_plays: text("Plays are checked", "检查出牌"),
  tribute: text("Tribute", "进贡"),
  both_at_ace: text("With both teams at ace, the match can go to", "双方都打到 A 时能获胜的是"),
  red_dragons: text("Red dragons", "红中张数"),
  birds: text("Birds after a win", "和牌后扎鸟数"),
  judge_wins: text("Winning shapes are checked", "检查和牌牌型"),
  rob_after_meld: text("Robbing a kong after a chow or pung", "吃碰之后可以抢杠和"),
  settle_losers: text("Losers show their hands at the end", "终局时未和牌者亮牌"),
  declare_ready: text("Declaring ready at the start", "开局可以报听"),
  several_winners: text("Several winners on one tile", "一炮多响"),
  red_in_claims: text("Red dragons are wild in a pung or kong", "碰杠时红中可作万能牌"),
  decks: text("Decks in the shoe", "牌靴里的副数"),
  cut: text("Percent of the shoe before the cut card", "切牌位置（百分比）"),
  one_round: text("A new shoe for each round", "每轮换一靴新牌"),
  hit_soft_17: text("The house draws on a soft 17", "庄家软 17 点时补牌"),
  peek: text("The house peeks for blackjack", "庄家先看是否为黑杰克"),
  hit_on_21: text("Playing on at 21", "21 点时仍可操作"),
  play_split_aces: text("Playing on after splitting aces", "A 分牌后可照常操作"),
  draws: text("Cards to draw", "摸牌方式"),
};

const VALUES: Record<string, Text | undefined> = {
  true: text("yes", "是"),
  false: text("no", "否"),
  competition: text("competition", "竞技规则"),
  online: text("online", "网络规则"),
  none: text("no limit", "不限"),
  "no-penalty": text("no penalty", "不受罚"),
  "back-to-two": text("back to level 2", "退回打 2"),
  compulsory: text("compulsory", "必须"),
  allowed: text("allowed", "可选"),
  "after-first": text("the seat after the winner", "头游的下家"),
  "third-place": text("the seat in third place", "三游"),
  "level-team": text("only the team whose level is played", "只有本局打级的一方"),
  "either-team": text("either team", "任何一方"),
  lanes: text("set aside for each seat by the shuffle", "洗牌时已为各座位分别确定"),
  fresh: text("picked after each draw is logged", "先记下摸牌，再随机决定"),
};

/** The options must be those of a game that was found. */
export function describeOptions(options: Readonly<Record<string, OptionReport["value"]>>): OptionReport[] {
  return Object.entries(TITLES).flatMap(([name, title]) => {
    if (!(name in options)) return [];
    const value = options[name];
    return { name, value, title, valueText: VALUES[`${value}`] ?? text(`${value}`, `${value}`) };
  });
}
