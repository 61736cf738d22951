// What only a secure context allows: opening with no connection, and keeping the screen awake during a game.

const score = () => document.getElementById("score");

// Later, so that the rulebook's download does not compete with the page.
setTimeout(() => navigator.serviceWorker?.register("/worker.js").catch(() => {}), 1500);

async function keep({ detail: html }) {
  const pages = await caches.open("pages");
  const page = new Response(html, { headers: { "Content-Type": "text/html; charset=utf-8" } });
  await pages.put(score().dataset.link, page);
}

// A table that the home page no longer lists has been deleted or forgotten.
async function forgetUnlisted() {
  const pages = await caches.open("pages");
  const listed = [...document.querySelectorAll(".tables a")].map((link) => link.href);
  for (const { url } of await pages.keys()) {
    if (url.includes("/t/") && !listed.some((table) => url.startsWith(table))) pages.delete(url, { ignoreVary: true });
  }
}

let lock;
async function stayAwake() {
  lock?.release();
  if (document.hidden || "over" in score().dataset) return;
  lock = await navigator.wakeLock?.request("screen").catch(() => {});
}

if (score()) {
  addEventListener("table", keep);
  addEventListener("table", stayAwake);
  addEventListener("visibilitychange", stayAwake);
  stayAwake();
  const first = () => fetch(location.pathname);
  navigator.serviceWorker?.addEventListener("controllerchange", () => first().then(() => fetch("/")).catch(() => {}));
} else if (location.pathname === "/") {
  fetch("/api/").then(forgetUnlisted, () => {});
}
