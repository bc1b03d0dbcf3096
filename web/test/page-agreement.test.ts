/** The page shows what the command line says: the verdict, codes and cards of every cheat in every game and mode. */
import assert from "node:assert/strict";
import { basename } from "node:path";
import { before, test } from "node:test";
import { fileURLToPath } from "node:url";
import { inFirstBrowser, type Tab } from "./browsers";
import { built, freshFolder } from "./page-driving";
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

/** Runs in the page, and waits for its verdict. A deal's content is made when it is opened. */
async function onThePage(kinds: string[]): Promise<Shown> {
  const all = (css: string, root: ParentNode = document) => [...root.querySelectorAll<HTMLElement>(css)];
  await new Promise((judged) => {
    const look = () => all("[data-state]").length > 0 && judged(observer.disconnect());
    const observer = new MutationObserver(look);
    observer.observe(document.body, { subtree: true, childList: true, attributes: true });
    look();
  });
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

/** Each game in each of its modes. */
function everyTable(): string[][] {
  const { games } = JSON.parse(commandLines([["games", "--json"]])[0].out);
  return [...games, { name: OWN_GAME }].flatMap(({ name, blind }) =>
    (blind ? ["dealer", "blind"] : ["dealer"]).map((mode) => [name, mode]),
  );
}

inFirstBrowser(
  "the page and the command line",
  (launch) => {
    const tried = new Set<string>();
    const tables = everyTable();
    let tab: Tab, cases: { name: string; files: string[]; report: Printed }[][];
    before(async () => {
      cases = python(
        "cheats",
        tables.map((table) => [...table, freshFolder()]),
      );
      tab = await (await launch()).open(built.path);
      // Only the document is read here, and drawing it would take much of the time.
      await tab.evaluate("void (document.body.style.display = 'none')");
    });

    for (const [at, [game, mode]] of tables.entries())
      test(`agree on every cheat in ${basename(game)}, in mode ${mode}`, async () => {
        for (const { name, files, report } of cases[at]) {
          const expected = ordered(printed(report));
          const sound = name === "honest" || (name === "public" && mode === "blind");
          assert.equal(expected.verdict === "verified", sound, name);
          await tab.evaluate(() => document.querySelector<HTMLElement>("#clear")!.click());
          await tab.setFiles("#files", files);
          assert.deepEqual({ name, ...ordered(await tab.evaluate(onThePage, KINDS)) }, { name, ...expected });
          tried.add(name);
        }
        assert.deepEqual(await tab.problems(), []);
      });

    test("were given every cheat that the demo lists", () => {
      const listed = commandLines([["demo", "--help"]])[0].out.split("Kinds of cheat:")[1];
      const cheats = [...listed.matchAll(/^ +([a-z-]+): /gm)].map(([, cheat]) => cheat);
      assert.deepEqual([...tried].sort(), [...cheats, "honest", "public"].sort());
    });
  },
  { skip },
);
