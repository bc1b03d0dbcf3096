// Runs the code of docs/wechat.md against an imitation of `wx`.
import { ask, playHand, readFile, run, timers } from "./host.js";

const saved = new Map();
const toasts = [];
let showModal;
let requests = 0;

const wx = {
  getStorageSync: (key) => saved.get(key) ?? "",
  setStorage({ key, data, success }) {
    timers.setTimeout(() => success(void saved.set(key, data)), 0);
  },
  getRandomValues({ length, success }) {
    ask("random", length).then((bytes) => success({ randomValues: Uint8Array.from(bytes).buffer }));
  },
  request({ url, method, header, data, dataType = "json", responseType, success, fail }) {
    const binary = responseType === "arraybuffer";
    const read = (body) =>
      binary ? Uint8Array.from(body).buffer : dataType === "json" ? JSON.parse(body) : body;
    // The second request is cut off, as when the game goes into the background.
    if (++requests === 2) timers.setTimeout(() => fail({ errMsg: "request:fail interrupted" }), 0);
    else
      ask("request", { url, method, headers: header, body: data, binary }).then(({ status, body }) =>
        success({ statusCode: status, header: {}, data: read(body) }),
      );
    return { abort: () => fail({ errMsg: "request:fail abort" }) };
  },
  showToast: ({ title }) => toasts.push(title),
  showModal: (modal) => showModal(modal),
};
Object.assign(globalThis, { wx }, timers);

function load(name) {
  const module = { exports: {} };
  new Function("module", "exports", "require", readFile(name))(module, module.exports, load);
  return module.exports;
}

run(async () => {
  const table = await ask("table");
  const nextModal = () => new Promise((resolve) => (showModal = resolve));
  const { joinTable, sitDown } = load("./fair-table.js");
  const shown = nextModal();
  const { player } = await playHand((onView) => sitDown({ ...table, onView }));
  const first = await shown;
  await player.close();

  // The game is closed in the middle of a second hand, which ends before it is started again.
  let dealt;
  const hand = new Promise((resolve) => (dealt = resolve));
  const again = await sitDown({ ...table, onView: (view) => view.deal === 2 && view.hand.length && dealt() });
  await ask("operator", "lock", {});
  await hand;
  await again.close();
  await ask("operator", "abort", {});
  const resumed = nextModal();
  await load("./fair-table.js").resume({ url: table.url, tokenFor: () => table.token, language: "en" });
  const modals = [first, await resumed];

  // A sitting goes on to a second match when the neighbour changes. Its wallet has no aborted deal to list.
  saved.clear();
  let sitting, draw;
  for (const bot of ["one", "another"]) {
    const ticket = await ask("seatBeside", bot);
    sitting = sitting ?? (await joinTable({ ...ticket, onView: (view) => draw(view) }));
    const verdict = nextModal();
    await playHand((onView) => ((draw = onView), sitting));
    modals.push(await verdict);
  }
  const zip = [...(await sitting.fetchBundles())];
  await sitting.close();
  return { modals, toasts, zip };
});
