/** What the page says of a blind table. */
import assert from "node:assert/strict";
import { inFirstBrowser } from "./browsers";
import { add, expectAccessibleInBoth, filesOf, pageTests, replace, shown } from "./page-driving";
import { vectorFiles } from "./page-support";

const named = (name: string) => filesOf(vectorFiles(name));
const OF_THE_DEALER = /knows them|was locked|locked (the|a) deck/;

inFirstBrowser("a blind table's result", (launch) => {
  const inPage = pageTests(launch);

  inPage(
    "it states the stronger promise and its own limits, and each mode's beside the other",
    async (tab) => {
      assert.equal(await add(tab, named("blind-house-holdem")), "verified");
      await tab.evaluate(() => document.querySelectorAll("details").forEach((each) => (each.open = true)));
      await tab.waitFor(".layout");
      assert.match(await shown(tab), /nobody chose its order.*could pass them on.*gained by a stall/s);
      assert.doesNotMatch(await shown(tab), OF_THE_DEALER);
      await expectAccessibleInBoth(tab);

      const dealt = named("holdem").map((file) => ({ ...file, name: `other-${file.name}` }));
      assert.equal(await add(tab, dealt), "verified");
      for (const part of [".verdict", "#result ul.hint"]) {
        assert.match(await shown(tab, part), /Blind table: .*(nobody chose|pass them on)/);
        assert.match(await shown(tab, part), /Where the server deals: .*(was locked|knows them)/);
      }
    },
  );

  inPage("a deal that was called off is no proven hand, and a stall blames no seat", async (tab) => {
    assert.equal(await add(tab, named("blind-called-off")), "verified");
    assert.match(await shown(tab, ".verdict"), /Deals verified: 1 of 1\. Called off: 2/);
    assert.deepEqual(await tab.texts(".deal .badge"), ["Called off", "Called off", "Verified"]);
    assert.equal(await replace(tab, named("blind-stall-that-folds")), "verified");
    assert.match(await shown(tab, "[data-code=stalled]"), /does not show who was at fault/);
  });

  inPage(
    "a false shuffle is told as one that the dealer accepted, and the replay ends at it",
    async (tab) => {
      assert.equal(await add(tab, named("shuffle-copies-a-ciphertext")), "failed");
      assert.match(await shown(tab), /dealer accepted a shuffle.*Where it went wrong: .*shuffled/s);
      await tab.click(".replay .start");
      await tab.click(".to-fault");
      await tab.waitFor(".story", "shuffled");
      assert.doesNotMatch(await shown(tab), OF_THE_DEALER);
    },
  );
});
