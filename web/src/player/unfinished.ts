/** Restarts across matches: which unfinished deals a new receipt has to list. */
import { Ledger } from "./ledger";
import type { DealId, ReceiptId, ReceiptRecord, Standing, Store } from "./store";

const MOST_LISTED = 10000;

const lockName = (store: Store, { match, seat }: ReceiptId) => `${store.name}/${match}/${seat}`;
const dealName = ({ match, deal }: DealId) => `${match}/${deal}`;

/**
 * Tells other tabs that this table is open, until the returned function is called or the tab dies. It guards
 * nothing: where Web Locks are missing, an open table's deal is listed, which errs towards incomplete.
 */
export async function markOpen(store: Store, id: ReceiptId): Promise<() => Promise<void>> {
  const locks = globalThis.navigator?.locks;
  if (!locks) return async () => {};
  return new Promise((granted) => {
    const hold = () =>
      new Promise<void>((release) =>
        granted(async () => {
          release();
          await held;
        }),
      );
    const held: Promise<unknown> = locks
      .request(lockName(store, id), { mode: "shared" }, hold)
      .catch(() => granted(async () => {}));
  });
}

async function openTables(): Promise<Set<string | undefined>> {
  const snapshot = await globalThis.navigator?.locks?.query().catch(() => undefined);
  return new Set(snapshot?.held?.map(({ name }) => name));
}

export async function standingOf(store: Store, record: ReceiptRecord): Promise<Standing> {
  if (record.standing?.lines === record.lines) return record.standing;
  const ledger = new Ledger(record.seat);
  for (const line of await store.read(record)) ledger.take(line);
  await store.cache(record, ledger.standing);
  return ledger.standing;
}

export async function unfinishedDeals(store: Store, dealerKey: string, match: string): Promise<DealId[]> {
  const open = await openTables();
  const earlier = (await store.list()).filter(
    (saved) => saved.dealerKey === dealerKey && saved.match !== match,
  );
  const owed = new Map<string, DealId>();
  const settled = new Set<string>();
  for (const record of earlier.sort((a, b) => a.started - b.started)) {
    const { unfinished, listed, sawClose } = await standingOf(store, record);
    const deals = [...listed];
    if (sawClose) listed.forEach((deal) => settled.add(dealName(deal)));
    // An open tab excuses only a deal that can still go on, or a dealer could abort and just leave the tab open.
    if (unfinished && !(unfinished.running && open.has(lockName(store, record)))) {
      deals.push({ match: record.match, deal: unfinished.deal });
    }
    deals.forEach((deal) => owed.set(dealName(deal), deal));
  }
  return [...owed.values()].filter((deal) => !settled.has(dealName(deal))).slice(-MOST_LISTED);
}
