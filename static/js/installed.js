// What only a secure context allows: opening with no connection, and keeping the screen awake during a game.

const score = () => document.getElementById("score");

// Later, so that the rulebook's download does not compete with the page.
setTimeout(() => navigator.serviceWorker?.register("/worker.js").catch(() => {}), 1500);

async function keep({ detail: html }) {
  const pages = await caches.open("pages");
  const page = new Response(html, { headers: { "Content-Type": "text/html; charset=utf-8" } });
  await pages.delete(score().dataset.link, { ignoreVary: true });
  await pages.put(score().dataset.link, page);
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
  // Passing through the worker keeps both pages, so the home page lists this table when there is no connection.
  const keepBoth = () => Promise.allSettled([fetch(score().dataset.link), fetch("/")]);
  if (navigator.serviceWorker?.controller) keepBoth();
  navigator.serviceWorker?.addEventListener("controllerchange", keepBoth);
}
