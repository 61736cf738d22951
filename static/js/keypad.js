// The keypad: digits, and card values that add up. Erase takes back the last key pressed.

let field;
let earlier = [];

function aim(input) {
  if (input === field) return;
  field?.classList.remove("active");
  field = input;
  earlier = [];
  field.classList.add("active");
  field.form.querySelector(".keypad").classList.add("open");
}

export function setKeypad(form) {
  const fields = form.querySelectorAll("[data-keypad]");
  for (const input of fields) input.inputMode = "none";
  if (fields.length === 1) aim(fields[0]);
}

addEventListener("focusin", ({ target }) => {
  if (!target.matches?.("[data-keypad]")) return;
  aim(target);
  target.scrollIntoView({ block: "nearest" });
});

addEventListener("click", ({ target }) => {
  const key = target.closest(".keypad [type=button]")?.dataset;
  if (!key) return;
  if ("erase" in key) {
    field.value = earlier.pop() ?? field.value.slice(0, -1);
  } else {
    earlier.push(field.value);
    field.value = key.digit ? field.value + key.digit : Number(field.value.replace(/\D/g, "")) + Number(key.add);
  }
  field.dispatchEvent(new Event("input", { bubbles: true }));
});
