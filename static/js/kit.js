export const all = (selector, within = document) => [...within.querySelectorAll(selector)];
export const byId = (id, within = document) => within.getElementById(id);
export const parse = (html) => new DOMParser().parseFromString(html, "text/html");

export function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

// A value that outlives the page, or at least lasts as long as it does where storage is refused.
export function kept(name, otherwise) {
  let value = otherwise;
  try {
    value = JSON.parse(localStorage.getItem(name)) ?? otherwise;
  } catch {}
  return {
    get: () => value,
    set(latest) {
      value = latest;
      try {
        latest?.length ? localStorage.setItem(name, JSON.stringify(latest)) : localStorage.removeItem(name);
      } catch {}
    },
  };
}
