// The table's page: it keeps up with the other phones, and saves without reloading.
import { showOver } from "./page.js";
import { byId, make } from "./kit.js";
import { entryForm } from "./form.js";
import { dropDraft, fill, keepDraft, restoreDraft } from "./draft.js";
import { link, post, reachable, request, revision, showBlank, showForm, showSheet } from "./live.js";
import { flush, holding, report, send, waiting } from "./outbox.js";

const POLL = 1000;
const DOUBLE_TAP = 350;

function show(reply) {
  const changed = revision(reply.table) > revision();
  showSheet(reply);
  if (changed && !waiting()) showForm();
}

async function undo(form) {
  byId("latest").setAttribute("aria-busy", true);
  const reply = await post(form.action, new FormData(form));
  byId("latest").removeAttribute("aria-busy");
  if (reply.table) show(reply);
  else byId("latest").querySelector("p").textContent = reply.message ?? "No connection, so nothing was undone.";
}

async function poll() {
  if (waiting() && !holding()) return flush();
  const [asked, { etag }] = [revision(), byId("score").dataset];
  const reply = await request(`${link}/poll`, { headers: { "If-None-Match": `"${etag}"` } });
  // A server that is behind this page has been restored from a backup.
  if (reply.table && revision(reply.table) < asked) location.reload();
  else if (reply.table) show(reply);
  report(reply);
}

async function keepUp() {
  if (!document.hidden) await poll().catch(console.error);
  // Nobody stands by a TV to tap it.
  const rematch = document.querySelector(".big .rematch");
  if (rematch) return location.replace(`${rematch.href}?big`);
  setTimeout(keepUp, POLL);
}

addEventListener("submit", (event) => {
  const { target: form, submitter: button } = event;
  const isUndo = form.matches("#latest *");
  if (event.defaultPrevented || !(isUndo || form.getAttribute("action") === `${link}/hands`)) return;
  event.preventDefault();
  if (isUndo) undo(form);
  else send(form, button);
});

addEventListener("input", ({ target }) => target.form === entryForm() && !holding() && keepDraft());

addEventListener("reset", () => {
  const fields = [...new FormData(entryForm())];
  dropDraft();
  showBlank();
  entryForm().append(make("button", { type: "button", className: "plain wide unclear", onclick: () => fill(fields) }, "Cleared. Bring it back"));
  post(`${link}/hands`, { action: "note", revision: revision() });
});

// Without a service worker, a page left while the server is away could not be come back to.
addEventListener("click", (event) => {
  if (reachable || navigator.serviceWorker?.controller || !event.target.closest("a:not([data-dialog])")) return;
  event.preventDefault();
  showOver();
});

// The second tap of a double tap would land on the fresh form.
let last = {};
addEventListener("click", (event) => {
  const { clientX: x, clientY: y, timeStamp: at, target } = event;
  const button = target.closest("button:not([type])")?.textContent;
  if (event.detail && at - last.at < DOUBLE_TAP && Math.hypot(x - last.x, y - last.y) < 20 && button === last.button) event.preventDefault();
  else last = button ? { x, y, at, button } : {};
}, true);

if (entryForm()?.querySelector(".error")) keepDraft();
restoreDraft();
flush();
setTimeout(keepUp, POLL);
