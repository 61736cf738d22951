// What every page does: links marked data-dialog open over the page, and the app is kept for offline use.
import { byId, make, parse } from "./kit.js";

export function showOver(title = "No connection", content = ["This needs the server, which is out of reach just now."]) {
  document.querySelector("dialog")?.remove();
  const close = make("button", { className: "plain", onclick: () => dialog.close() }, "Close");
  const bar = make("div", { className: "bar" }, make("h2", {}, title), close);
  const dialog = make("dialog", { ariaLabel: title, onclose: () => dialog.remove() }, bar, ...content);
  dialog.addEventListener("click", (event) => {
    if (event.target === dialog && event.clientY < dialog.getBoundingClientRect().top) dialog.close();
  });
  document.body.append(dialog);
  dialog.showModal();
}

async function openOver(link) {
  link.setAttribute("aria-busy", true);
  try {
    const response = await fetch(link.href, { signal: AbortSignal.timeout(6000) });
    const page = parse(await response.text());
    const rule = response.redirected && page.getElementById(link.pathname.split("/").pop());
    if (rule) showOver(rule.firstElementChild.textContent, [rule.lastElementChild]);
    else showOver(page.querySelector("h1").textContent, page.querySelector("main").childNodes);
  } catch {
    showOver();
  }
  link.removeAttribute("aria-busy");
}

addEventListener("click", (event) => {
  const link = event.target.closest("a[data-dialog], dialog a[href*='/rules/']");
  if (link && !event.ctrlKey && !event.metaKey) {
    event.preventDefault();
    openOver(link);
  }
  if (!event.target.closest(".menu")) document.querySelector(".menu")?.removeAttribute("open");
});

byId(location.hash.slice(1))?.closest("details")?.setAttribute("open", "");

if (isSecureContext) import("./installed.js");
