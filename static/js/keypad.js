// The keypad: digits, and card values that add up. Erase takes back the last key pressed.
import { all } from "./kit.js";

let field;
let counted = []; // the card values added so far
let typing = false; // otherwise a digit starts the number afresh

function aim(input) {
  if (input === field) return;
  field?.classList.remove("active");
  [field, counted, typing] = [input, [], false];
  field.classList.add("active");
  field.form.querySelector(".keypad").classList.add("open");
  showCount();
}

function showCount() {
  field.form.querySelector("output")?.replaceChildren(counted.join("+"));
}

export function setKeypad(form) {
  const fields = all("[data-keypad]", form);
  for (const input of fields) input.inputMode = "none";
  if (fields.length === 1) aim(fields[0]);
}

function next() {
  const fields = all("[data-keypad]", field.form).filter((input) => !input.closest("details:not([open])"));
  const input = fields[fields.indexOf(field) + 1] ?? fields[0];
  input.focus({ preventScroll: true });
  input.closest(".panel").scrollIntoView();
}

function press({ digit, add }) {
  const number = Number(field.value.replace(/\D/g, ""));
  if (add) {
    counted.push(add);
    field.value = number + Number(add);
  } else if (digit) {
    counted = [];
    field.value = (typing ? field.value : "") + digit;
  } else if (counted.length) {
    field.value = number - counted.pop() || "";
    return;
  } else {
    field.value = field.value.slice(0, -1);
  }
  typing = !add;
}

addEventListener("focusin", ({ target }) => {
  if (!target.matches?.("[data-keypad]")) return;
  aim(target);
  target.scrollIntoView({ block: "nearest" });
});

addEventListener("click", ({ target }) => {
  const key = target.closest(".keypad [type=button]")?.dataset;
  if (!key) return;
  if ("next" in key) return next();
  press(key);
  showCount();
  field.dispatchEvent(new Event("input", { bubbles: true }));
});
