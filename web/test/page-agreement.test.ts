/** The page shows what the command line says: the verdict, codes and cards of every cheat in every game. */
import assert from "node:assert/strict";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { fileURLToPath } from "node:url";
import { inEachBrowser, type Tab } from "./browsers";
import { buildPage } from "./page-support";
import { commandLines, python, skip } from "./python-support";

const KINDS = ["dealt", "drawn", "received", "glimpsed"];
const OWN_GAME = fileURLToPath(new URL("../../examples/omaha.json", import.meta.url));

interface Shown {
  verdict: string;
  codes: string[];
  deals: { deal: number; verdict: string; cards: string[][]; fault: string[] | null }[];
}

interface Printed {
  verdict: string;
  findings: { code: string; severity: string }[];
  deals: {
    deal: number;
    verdict: string;
    shown: { kind: string; face: string | null; proof: string; true_face: string | null }[];
    fault: { logged: unknown[]; due: unknown[] } | null;
  }[];
}

/** Only draws have an order that both must keep. */
function ordered({ verdict, codes, deals }: Shown): Shown {
  const sorted = (cards: string[], at: number) => (KINDS[at] === "drawn" ? cards : [...cards].sort());
  return {
    verdict,
    codes: [...new Set(codes)].sort(),
    deals: deals.map((deal) => ({ ...deal, cards: deal.cards.map(sorted) })).sort((a, b) => a.deal - b.deal),
  };
}

function printed({ verdict, findings, deals }: Printed): Shown {
  return {
    verdict,
    codes: findings.map(({ code, severity }) => `${severity} ${code}`),
    deals: deals.map(({ deal, verdict, shown, fault }) => ({
      deal,
      verdict,
      cards: KINDS.map((kind) =>
        shown
          .filter((card) => card.kind === kind)
          .map(({ face, proof, true_face }) => `${face ?? ""} ${proof} ${true_face ?? ""}`),
      ),
      fault: fault && [fault.logged.join(" "), fault.due.join(" ")],
    })),
  };
}

/** Runs in the page. A deal's content is made when it is opened. */
async function onThePage(kinds: string[]): Promise<Shown> {
  const all = (css: string, root: ParentNode = document) => [...root.querySelectorAll<HTMLElement>(css)];
  for (const deal of all("[data-deal]:not([open])") as HTMLDetailsElement[])
    await new Promise((opened) => {
      deal.addEventListener("toggle", opened);
      deal.open = true;
    });
  return {
    verdict: all("[data-state]")[0].dataset.state!,
    codes: all("[data-code]").map(({ dataset }) => `${dataset.severity} ${dataset.code}`),
    deals: all("[data-deal]").map((deal) => ({
      deal: Number(deal.dataset.deal),
      verdict: deal.dataset.verdict!,
      cards: kinds.map((kind) =>
        all(`[data-kind=${kind}] [data-proof]`, deal).map(
          ({ dataset }) => `${dataset.face ?? ""} ${dataset.proof} ${dataset.trueFace ?? ""}`,
        ),
      ),
      fault: all("[data-logged]", deal).map(({ dataset }) => [dataset.logged!, dataset.due!])[0] ?? null,
    })),
  };
}

const games: string[] = skip
  ? []
  : JSON.parse(commandLines([["games", "--json"]])[0].out).games.map(({ name }: { name: string }) => name);

inEachBrowser(
  "the page and the command line",
  (launch, browser) => {
    const folder = mkdtempSync(join(tmpdir(), "fairdeal-agreement-"));
    const tried = new Set<string>();
    let tab: Tab;
    before(async () => (tab = await (await launch()).open(buildPage(folder).path)));
    after(() => rmSync(folder, { recursive: true, force: true }));

    // The engines run the same code, so one takes every game, and the others a game with many cheats.
    const everyGame = browser === "chromium";
    for (const game of everyGame ? [...games, OWN_GAME] : ["house-holdem"])
      test(`agree on every cheat in ${game.replace(/.*[/\\]/, "")}`, async () => {
        const cases: { name: string; bundle: string; receipt: string }[] = python("cheats", [game, folder]);
        const answers = commandLines(
          cases.map(({ bundle, receipt }) => ["verify", bundle, "--receipt", receipt, "--json"]),
        );
        for (const [at, { name, bundle, receipt }] of cases.entries()) {
          const expected = ordered(printed(JSON.parse(answers[at].out)));
          assert.equal(expected.verdict === "verified", name === "honest", name);
          await tab.evaluate(() => document.querySelector<HTMLElement>("#clear")!.click());
          await tab.setFiles("#files", [bundle, receipt]);
          await tab.attribute("[data-state]", "data-state");
          assert.deepEqual({ name, ...ordered(await tab.evaluate(onThePage, KINDS)) }, { name, ...expected });
          tried.add(name);
        }
        assert.deepEqual(await tab.problems(), []);
      });

    if (everyGame)
      test("were given every cheat that the demo lists", () => {
        const listed = commandLines([["demo", "--help"]])[0].out.split("Kinds of cheat:")[1];
        const cheats = [...listed.matchAll(/^ +([a-z-]+): /gm)].map(([, cheat]) => cheat);
        assert.deepEqual([...tried].sort(), [...cheats, "honest", "public"].sort());
      });
  },
  { skip },
);
