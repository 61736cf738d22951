// When tricks fall among several sides, asks each in turn before the hand is sent. The last side has the rest.
import { all, make } from "./kit.js";

let asking;

function ask() {
  const { form, button, sides, left } = asking;
  all("[data-share]", form).forEach((side) => (side.hidden = true));
  if (sides.length < 2 || !left) return form.requestSubmit(button);
  for (const key of all("button", sides[0])) key.hidden = key.value > left;
  sides[0].querySelector("legend span").textContent = left;
  sides[0].hidden = false;
  sides[0].querySelector("button").focus({ preventScroll: true });
}

function stop() {
  all("[data-share]").forEach((side) => (side.hidden = true));
  all(".entry [name=shares]").forEach((told) => told.remove());
  asking = null;
}

addEventListener("submit", (event) => {
  const { target: form, submitter: button } = event;
  if (event.defaultPrevented || !form.querySelector("[data-share]")) return;
  if (asking) return void setTimeout(stop);
  const data = new FormData(form);
  const camp = [data.get("bidder"), ...data.getAll("partners")];
  const played = button.name === "tricks" && !data.get("bid").includes("nullo");
  const defends = ({ dataset }) => +dataset.each && !dataset.share.split(",").some((seat) => camp.includes(seat));
  const sides = all("[data-share]", form).filter((side) => (played ? defends(side) : button.dataset.left));
  const left = played ? 10 - button.value : +button.dataset.left;
  if (sides.length < 2 || !left) return;
  event.preventDefault();
  asking = { form, button, sides, left };
  ask();
}, true);

addEventListener("click", ({ target }) => {
  if (!target.matches("[data-share] button")) return;
  if (!target.value) return stop();
  asking.form.append(make("input", { type: "hidden", name: "shares", value: target.value }));
  asking.left -= target.value;
  asking.sides.shift();
  ask();
});

// A partner named late changes who defends, but not how many tricks the bidder took.
addEventListener("input", ({ target }) => {
  const begun = asking;
  stop();
  if (begun && target.name === "partners") begun.form.requestSubmit(begun.button);
});
