// Plays a blind deal in an engine that has no worker, no WebAssembly and no base64.
import { ask, folder, run, timers } from "./host.js";

run(async () => {
  const { httpTransport, joinMatch } = await import(`${folder}/player.js`);
  const saved = new Map();
  const options = {
    ...(await ask("table")),
    mode: "blind",
    workerUrl: "prover.js",
    storage: { get: (key) => saved.get(key), set: (key, value) => saved.set(key, value) },
    randomBytes: async (length) => Uint8Array.from(await ask("random", length)),
    request: (asked) => ask("request", asked),
    timers,
    onError: (error) => ask("failed", error.message),
  };
  let onView, onReport;
  const dealt = new Promise((resolve) => (onView = (view) => view.offers.length > 0 && resolve(view.hand)));
  const reported = new Promise((resolve) => (onReport = (_, report) => resolve(report)));
  const player = await joinMatch({ ...options, transport: httpTransport(options), onView, onReport });
  await ask("operator", "lock", {});
  await ask("operator", "seats/0/messages", await player.recordMove({ action: "play", cards: await dealt }));
  await ask("operator", "moves", { seat: 1, action: "fold", auto: true });
  await ask("operator", "close", {});
  return { live: await reported, receipt: await player.exportReceipt() };
});
