// A hand goes into an outbox kept on the phone, and leaves it only once the server has it.
import { all, byId, kept, make } from "./kit.js";
import { drafting, dropDraft, fill, keepDraft } from "./draft.js";
import { link, post, showBlank, showEntry, showForm, showSheet } from "./live.js";

const outbox = kept(`outbox ${link}`);

let sending; // the hand on its way
let held; // the hand that waits for a player's answer, with all behind it
let trouble = "";

export const waiting = () => outbox.get().length > 0;
export const holding = () => !!held;

const remove = ({ turn }) => outbox.set(outbox.get().filter((hand) => hand.turn !== turn));
const dimmed = () => byId("entry").hasAttribute("aria-busy");

export function report({ status, message }) {
  trouble = [200, 304].includes(status) ? "" : message ?? "No connection: totals may be behind.";
  list();
}

function takeBack(hand) {
  if (hand.turn === sending?.turn) return void (sending.takenBack = true);
  remove(hand);
  if (hand.turn === held?.turn) {
    held = null;
    showBlank();
  } else if (!drafting() && !held) {
    fill(hand.fields);
  }
  list();
}

function line(text, hand, label) {
  const button = hand ? [make("button", { onclick: () => takeBack(hand) }, label)] : [];
  return make("div", { className: "latest unsent" }, make("p", {}, text), ...button);
}

function fillIn(id, lines) {
  if (lines.map((one) => one.textContent).join("") !== byId(id).textContent) byId(id).replaceChildren(...lines);
}

// Trouble takes the place of the last hand's line, and the waiting hands go below the form, so that no key moves.
function list() {
  const hands = outbox.get();
  const count = hands.length ? ` ${hands.length} waiting to be sent.` : "";
  fillIn("trouble-bar", trouble ? [line(trouble + count, hands.at(-1), "Undo")] : []);
  fillIn("outbox", trouble || hands[1] ? hands.map((hand) => line(`Not sent yet: ${hand.text}`, hand, "Remove")) : []);
}

export async function flush() {
  const [hand] = outbox.get();
  if (!hand || sending || held) return;
  sending = hand;
  const reply = await post(`${link}/hands`, [["turn", hand.turn], ...hand.fields]);
  sending = null;
  if (!reply.table) {
    if (dimmed()) showBlank();
    if (hand.takenBack) takeBack(hand);
    // A 400 has just replaced a lost cookie, so the next try will do.
    return report(reply.status === 400 ? { message: "Sending…" } : reply);
  }
  showSheet(reply);
  if (reply.status === 200) saved(hand);
  else comeBack(hand, reply);
  report({ status: 200 });
  flush();
}

function saved(hand) {
  remove(hand);
  if (!dimmed()) return showForm();
  showBlank();
  scrollTo(0, 0);
}

// A question, or the form with what is wrong. A refused hand with nothing behind it is simply the draft again.
function comeBack(hand, { table, status }) {
  showEntry(byId("entry", table));
  byId("entry").querySelector(".error, .question")?.scrollIntoView({ block: "center" });
  if (status !== 422 || outbox.get().length > 1 || drafting()) return void (held = hand);
  remove(hand);
  keepDraft();
}

function inWords(form, button) {
  const told = button?.formNoValidate ? [] : all(":checked:enabled:not([checked]), [data-keypad]:enabled", form);
  const words = [...told, ...(button?.name ? [button] : [])].map((control) => {
    const label = control.matches("button") ? control : control.nextElementSibling?.firstChild;
    const word = control.matches("[data-keypad]") ? control.value : label.innerText.split("\n")[0];
    return /^\d+$/.test(word) ? `${control.name.split("-").pop().replaceAll("_", " ")} ${word}` : word;
  });
  return words.filter(Boolean).join(", ");
}

export function send(form, button) {
  if (dimmed()) return;
  const fields = [...new FormData(form), ...(button?.name ? [[button.name, button.value]] : [])];
  if (held) {
    outbox.set(outbox.get().map((hand) => (hand.turn === held.turn ? { ...hand, fields } : hand)));
    held = null;
  } else {
    outbox.set([...outbox.get(), { fields, text: inWords(form, button), turn: `${Date.now()}${Math.random()}` }]);
    dropDraft();
  }
  if (trouble || sending) showBlank();
  else byId("entry").setAttribute("aria-busy", true);
  list();
  flush();
}
