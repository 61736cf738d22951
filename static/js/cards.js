// A referee's page, without the reloads. Taps wait their turn, and the server says what each one comes to.
import { all, byId, kept, parse } from "./kit.js";

const PATIENCE = 5000;
const { link } = byId("inquiry").dataset;
const draft = () => kept(`draft ${link}`); // the hand half entered on the table's page
const waiting = [];

// Changes the page in place: a button replaced under a finger would lose the tap, and the focus.
function morph(old, fresh) {
  if (old.nodeName !== fresh.nodeName || old.id !== fresh.id || !old.attributes) return old.replaceWith(fresh);
  for (const name of old.getAttributeNames()) if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of fresh.attributes) old.setAttribute(name, value);
  const [olds, freshes] = [[...old.childNodes], [...fresh.childNodes]];
  freshes.forEach((child, place) => (olds[place] ? morph(olds[place], child) : old.append(child)));
  olds.slice(freshes.length).forEach((child) => child.remove());
}

function show(page) {
  const focused = document.activeElement;
  const { name } = focused;
  morph(byId("inquiry"), byId("inquiry", page));
  const lead = byId("headline") ?? byId("prompt");
  if (!focused.isConnected || name !== "card") lead.focus({ preventScroll: true });
  byId("announce").textContent = all(".tray legend, .ask p").map((part) => part.innerText).join(". ");
  const [tray, dock] = all(".tray, .dock").map((part) => part.getBoundingClientRect());
  if (byId("headline")) scrollTo(0, 0);
  else if (tray?.bottom > dock?.top) scrollBy(0, tray.bottom - dock.top);
  recallUpcard();
}

async function sendTaps() {
  for (; waiting.length; waiting.shift()) {
    const address = `?${new URLSearchParams([...new FormData(byId("question")), waiting[0].field])}`;
    try {
      const response = await fetch(address, { signal: AbortSignal.timeout(PATIENCE) });
      if (!response.ok) return location.assign(address);
      show(parse(await response.text()));
      history.replaceState(null, "", address);
    } catch {
      for (const { button } of waiting.splice(0)) button.removeAttribute("aria-busy");
      byId("trouble").hidden = false;
    }
    for (const { button } of waiting.slice(1)) button.setAttribute("aria-busy", true);
  }
}

// An upcard noted at the table, when the hand began, need not be asked for again.
function recallUpcard() {
  const noted = new URLSearchParams(draft().get());
  for (const input of all(".upcards input")) input.checked = noted.get(input.name) === input.value;
}

// A whole hand takes the place of the table's half-entered one. One table's part of a hand joins it.
function sendToSheet(event) {
  const fields = new Map([...new FormData(event.target), [event.submitter.name, event.submitter.value]]);
  if (!fields.delete("action")) return draft().set([]);
  fields.delete("csrf_token");
  draft().set([...new Map([...draft().get(), ...fields])]);
  if (!draft().get().length) return; // storage was refused, so the form is posted
  event.preventDefault();
  location.assign(link);
}

addEventListener("submit", (event) => {
  const { target: form, submitter: button } = event;
  if (form.matches(".to-sheet *")) return sendToSheet(event);
  if (form.id !== "question") return;
  event.preventDefault();
  button.setAttribute("aria-busy", true);
  if (waiting.push({ button, field: [button.name, button.value] }) === 1) sendTaps();
});

recallUpcard();
