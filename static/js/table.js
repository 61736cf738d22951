// The table's page, live. A hand goes into an outbox kept on the phone, and leaves it only once the server has it.
import "./edit.js";
import { all, byId, kept, make, parse } from "./kit.js";
import { arrange, entryForm } from "./form.js";
import { drafting, dropDraft, fill, keepDraft, restoreDraft } from "./draft.js";

const { link } = byId("score").dataset;
const outbox = kept(`outbox ${link}`, []);
const POLL = 1000;
const PATIENCE = 5000;
const DOUBLE_TAP = 350;

let token = document.querySelector("[name=csrf_token]")?.value;
let busy = false; // a hand is on its way
let held = false; // the first hand in the outbox waits for a player's answer
let trouble = "";
let lastTap = {};

const revision = (page = document) => +byId("score", page).dataset.revision;

async function request(address, options) {
  const response = await fetch(address, { ...options, cache: "no-store", signal: AbortSignal.timeout(PATIENCE) });
  const html = await response.text();
  const page = parse(html);
  token = page.querySelector("[name=csrf_token]")?.value ?? token;
  return { status: response.status, html, page, message: byId("trouble", page)?.textContent };
}

function post(address, fields) {
  const body = new URLSearchParams(fields);
  body.set("csrf_token", token);
  return request(address, { method: "POST", body, headers: { "X-Live": 1 } });
}

function show({ page, html, status }, withForm) {
  if (revision(page) < revision()) return;
  const focused = byId("entry").contains(document.activeElement) && document.activeElement.matches(":focus-visible");
  for (const id of ["heading", "score", "latest", "sheet", ...(withForm ? ["entry"] : [])]) byId(id).replaceWith(byId(id, page));
  arrange();
  if (withForm && focused) byId("entry").querySelector("input:not([type=hidden]), button:not([hidden])")?.focus({ preventScroll: true });
  if (status !== 200) return;
  byId("announce").textContent = byId("score").dataset.say;
  dispatchEvent(new CustomEvent("table", { detail: html }));
}

function showOutbox() {
  const waiting = outbox.get().filter((hand, place) => (place ? true : trouble && !held));
  const lines = waiting.map((hand) => {
    const takeBack = () => {
      if (busy && hand === outbox.get()[0]) return;
      outbox.set(outbox.get().filter((other) => other !== hand));
      if (!drafting()) fill(hand.fields);
      showOutbox();
    };
    return make("p", {}, make("span", {}, make("b", {}, "Not sent yet: "), hand.text), make("button", { onclick: takeBack }, "Undo"));
  });
  const box = make("div", {}, ...(trouble ? [make("p", {}, trouble)] : []), ...lines);
  if (box.textContent !== byId("outbox").textContent) byId("outbox").replaceChildren(box);
}

// Makes the form ready for the next hand when the server has sent no new one.
function clearForm() {
  if (!byId("entry").ariaBusy) return;
  byId("entry").replaceWith(blank.cloneNode(true));
  arrange();
}
let blank = byId("entry").cloneNode(true);

async function flush() {
  const [hand] = outbox.get();
  if (!hand || busy || held) return;
  busy = true;
  const reply = await post(`${link}/hands`, hand.fields).catch(() => ({}));
  busy = false;
  const rest = outbox.get().slice(1);
  if (!reply.page || !byId("score", reply.page)) {
    // A lost cookie has just been replaced, so the next try will do.
    trouble = reply.status === 400 ? "Sending…" : reply.message ?? "No connection. Keep scoring: hands are kept on this phone.";
    clearForm();
    return showOutbox();
  }
  trouble = "";
  if (reply.status === 200) {
    outbox.set(rest);
    blank = byId("entry", reply.page).cloneNode(true);
    const fresh = !drafting() || !!byId("entry").ariaBusy;
    show(reply, fresh);
    if (fresh) restoreDraft();
    if (fresh && !rest.length) scrollTo(0, 0);
  } else {
    // A refused hand comes back as a form to mend, and is simply the draft again unless others wait behind it.
    held = reply.status !== 422 || !!rest.length || drafting();
    show(reply, true);
    if (!held) outbox.set([]), keepDraft();
    byId("entry").querySelector(".error, .question")?.scrollIntoView({ block: "center" });
  }
  showOutbox();
  flush();
}

function enter(form, button) {
  const fields = [...new FormData(form), ...(button?.name ? [[button.name, button.value]] : [])];
  if (!fields.some(([name]) => name === "turn")) fields.push(["turn", `${Date.now()}${Math.random()}`]);
  const told = all("input:checked + span, [data-keypad]", form).map((part) => part.value ?? part.innerText);
  const words = button?.formNoValidate ? [] : told.filter((word) => word && word !== "0");
  const text = [...words, ...(button?.name ? [button.innerText] : [])].map((word) => word.replace(/\n.{2,}/s, "").replace("\n", "")).join(", ");
  const [first, ...rest] = outbox.get();
  outbox.set(held ? [{ fields, text: first.text }, ...rest] : [...outbox.get(), { fields, text }]);
  if (!held) dropDraft();
  held = false;
  byId("entry").ariaBusy = true;
  if (trouble || busy) clearForm();
  showOutbox();
  flush();
}

async function undo(form) {
  byId("latest").ariaBusy = true;
  const reply = await post(form.action, new FormData(form)).catch(() => ({}));
  byId("latest").ariaBusy = null;
  if (reply.status === 200) return show(reply, !drafting() && !held);
  byId("latest").querySelector("p").textContent = reply.message ?? "No connection, so nothing was undone.";
}

addEventListener("submit", (event) => {
  const { target: form, submitter: button } = event;
  const isUndo = form.matches("#latest *");
  if (event.defaultPrevented || !(isUndo || form.getAttribute("action") === `${link}/hands`)) return;
  event.preventDefault();
  if (isUndo) undo(form);
  else if (!byId("entry").ariaBusy) enter(form, button);
});

// The second tap of a double tap would land on the fresh form.
addEventListener("click", (event) => {
  const { clientX: x, clientY: y, timeStamp: at } = event;
  if (event.detail && at - lastTap.at < DOUBLE_TAP && Math.hypot(x - lastTap.x, y - lastTap.y) < 20) event.preventDefault();
  else lastTap = event.target.closest("button")?.type === "submit" ? { x, y, at } : {};
}, true);

async function poll() {
  if (outbox.get().length && !held) return flush();
  const reply = await request(`${link}/poll`, { headers: { "If-None-Match": `"${revision()}"` } }).catch(() => ({}));
  if (busy) return;
  trouble = [200, 304].includes(reply.status) ? "" : reply.message ?? `No connection.${entryForm() ? " Keep scoring: hands are kept on this phone." : ""}`;
  if (reply.status === 200 && revision(reply.page) !== revision()) {
    blank = byId("entry", reply.page).cloneNode(true);
    show(reply, !drafting() && !held);
  }
  showOutbox();
}

async function keepUp() {
  if (!document.hidden) await poll().catch(reportError);
  setTimeout(keepUp, POLL);
}

restoreDraft();
flush();
setTimeout(keepUp, POLL);
