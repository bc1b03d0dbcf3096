/** The buttons that answer a turn. One press is one answer, whatever the next press lands on. */
import { betTo, type Bet, type Choices } from "../rules/betting";
import { byId, fill } from "./dom";
import { say, sayBet, type Text } from "./words";

/** A button that has just appeared takes no press for so long, which is longer than a double tap lasts. */
const GUARD_MILLISECONDS = 700;

/** With no choices, the question is whether to deal. */
export interface Question {
  turn: number;
  choices: Choices | null;
}

interface Answers {
  /** Each says whether the turn is over. If it is not, the buttons come back. */
  deal(turn: number): Promise<boolean>;
  move(turn: number, bet: Bet): Promise<boolean>;
  complain(problem: Text): void;
  changed(): void;
}

export class Controls {
  private question: Question | null = null;
  private answered?: number;
  private ready = false;
  private guard?: ReturnType<typeof setTimeout>;
  private readonly amount = byId<HTMLInputElement>("amount");

  constructor(private readonly answers: Answers) {
    const bets: Record<string, (choices: Choices) => Bet | null> = {
      stay: (choices) => betTo(choices, choices.stay),
      fold: () => ({ action: "fold" }),
      raise: (choices) => this.raise(choices),
      "all-in": (choices) => betTo(choices, choices.allIn),
    };
    for (const id of ["deal", ...Object.keys(bets)]) byId(id).onclick = () => void this.press(bets[id]);
  }

  /** Whether this turn has been answered here, although the server has not said so yet. */
  hasAnswered(turn: number): boolean {
    return turn === this.answered;
  }

  draw(asked: Question | null): void {
    const question = asked && !this.hasAnswered(asked.turn) ? asked : null;
    const choices = question?.choices;
    if (question?.turn !== this.question?.turn) {
      if (byId("controls").contains(document.activeElement)) this.moveFocus();
      this.amount.value = String(choices?.leastRaise ?? "");
      this.setReady(false);
      if (question) this.guard = setTimeout(() => this.setReady(true), GUARD_MILLISECONDS);
    }
    this.question = question;
    byId("deal").hidden = !question || !!choices;
    byId("stay").hidden = byId("fold").hidden = !choices;
    byId("raising").hidden = !choices?.leastRaise;
    if (!choices) return;
    const { paid, stay, leastRaise, allIn } = choices;
    fill("stay", sayBet({ action: betTo(choices, stay)!.action, amount: stay - paid || undefined }));
    fill("raise", stay === 0 ? say("Bet", "下注") : say("Raise", "加注"));
    Object.assign(this.amount, { min: leastRaise, max: allIn });
    this.amount.setAttribute("aria-label", sayBet({ action: stay === 0 ? "bet" : "raise" }));
  }

  private raise(choices: Choices): Bet | null {
    const { leastRaise: least, allIn: most, stay } = choices;
    const total = this.amount.valueAsNumber;
    const bet = total > stay ? betTo(choices, total) : null;
    const problem = {
      en: `Type a whole number from ${least} to ${most}.`,
      zh: `请输入 ${least} 到 ${most} 的整数。`,
    };
    if (!bet) this.answers.complain(problem);
    return bet;
  }

  private async press(choose?: (choices: Choices) => Bet | null): Promise<void> {
    if (!this.ready || !this.question) return;
    const { turn, choices } = this.question;
    const bet = choices && choose?.(choices);
    if (choices && !bet) return;
    this.answered = turn;
    this.moveFocus();
    this.answers.changed();
    const over = await (bet ? this.answers.move(turn, bet) : this.answers.deal(turn));
    if (!over && this.hasAnswered(turn)) this.answered = undefined;
    this.answers.changed();
  }

  /** On the status, a second Enter or a held key does nothing, and Tab leads to the next turn's first button. */
  private moveFocus(): void {
    byId("status").focus({ preventScroll: true });
  }

  private setReady(ready: boolean): void {
    clearTimeout(this.guard);
    this.ready = ready;
    for (const button of byId("controls").querySelectorAll("button"))
      button.setAttribute("aria-disabled", String(!ready));
  }
}
