// The set-up form calls each side by its players' names as they are typed.
import { all, byId } from "./kit.js";

addEventListener("input", () => {
  const name = (seat) => byId(`players-${seat}`).value.trim() || byId(`players-${seat}`).placeholder;
  for (const side of all("[data-seats]")) side.textContent = side.dataset.seats.split(",").map(name).join(" & ");
});

// What unfolds at the foot of the form would be hidden by its button.
addEventListener("click", ({ target }) => {
  if (target.matches(".setup details:not(.rules) > summary")) setTimeout(() => target.scrollIntoView({ block: "center" }));
});
