// Keeps the hosted page for use offline. The build fills in FILES, so each build gives a worker of its own.
/* global FILES, BUILD */

// Several copies of the page may share one host, and each must leave the others' caches alone.
const prefix = `fairdeal ${self.registration.scope} `;
const name = prefix + BUILD;

async function install() {
  // If an upload is half done, a hash does not fit and the build before this one stays in use.
  const requests = FILES.map(([path, integrity]) => new Request(path, { cache: "reload", integrity }));
  await (await caches.open(name)).addAll(requests);
  await self.skipWaiting();
}

async function activate() {
  for (const other of await caches.keys())
    if (other.startsWith(prefix) && other !== name) await caches.delete(other);
  await self.clients.claim();
}

async function answer(request) {
  const address = request.url.replace(/\/index\.html(?=$|[?#])/, "/");
  return (await caches.match(address, { cacheName: name, ignoreSearch: true })) ?? fetch(request);
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(activate()));
self.addEventListener("fetch", (event) => event.respondWith(answer(event.request)));
