// Plays and verifies a hand in an engine that has nothing but the language.
import { ask, folder, playHand, run, timers } from "./host.js";

run(async () => {
  const { exportWalletBytes, httpTransport, joinMatch } = await import(`${folder}/player.js`);
  const { verify } = await import(`${folder}/verify.js`);
  const table = await ask("table");
  const saved = new Map();
  const storage = { get: (key) => saved.get(key), set: (key, value) => saved.set(key, value) };
  const randomBytes = async (length) => Uint8Array.from(await ask("random", length));
  const request = (asked) => ask("request", asked);
  const onError = (error) => ask("failed", error.message);

  const options = { ...table, storage, randomBytes, timers, request, onError };
  const missing = {};
  for (const name of ["storage", "randomBytes", "timers", "request"]) {
    const without = { ...options, [name]: undefined };
    const join = async () => joinMatch({ ...without, transport: httpTransport(without) });
    missing[name] = await join().catch(({ code, message }) => message.includes(`\`${name}\``) && code);
  }

  let onReport;
  const reported = new Promise((resolve) => (onReport = (_, report) => resolve(report)));
  const transport = httpTransport(options);
  const { player, cards } = await playHand((onView) =>
    joinMatch({ ...options, transport, onView, onReport }),
  );
  const live = await reported;
  const [bundle, receipt] = [await player.fetchBundle(), await player.exportReceipt()];
  await player.leave();
  await player.close();

  const report = verify(bundle, receipt, { dealerKey: table.dealerKey });
  const forged = await ask("forged");
  return {
    missing,
    cards,
    receipt,
    live,
    report,
    forged: forged.map(({ bundles, receipt }) => verify(bundles, receipt ?? undefined).findings),
    wallet: [...(await exportWalletBytes({ storage }))],
    globals: Object.getOwnPropertyNames(globalThis),
  };
});
