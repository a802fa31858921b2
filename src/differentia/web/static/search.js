// Narrows a list as the user types. Accents, capitals and kinds of dash make no difference.

import { isBusy, LIVE_MS, submit } from "./requests.js";

export function folded(text) {
  return text.normalize("NFKD").replace(/\p{M}/gu, "").replace(/[\p{Pd}−]/gu, "-").toLowerCase();
}

function filter() {
  const search = document.querySelector("[data-filter]");
  if (!search) return;
  // In "Name=state", only the name narrows the list.
  const words = folded(search.value).split("=")[0].split(/\s+/).filter(Boolean);
  askServer(search.value.split("=")[0].trim());
  for (const item of document.querySelectorAll("[data-words]")) {
    item.hidden = words.length > 0 && !words.every((word) => folded(item.dataset.words).includes(word));
  }
  for (const group of document.querySelectorAll("[data-group]")) {
    group.hidden = !group.querySelector("[data-words]:not([hidden])");
    if (words.length) group.open = true;
  }
}

let asking;
let lastAsked;

/** Of a very long list the page has only the start, and the server finds the rest. */
function askServer(text) {
  clearTimeout(asking);
  const field = document.querySelector("[data-narrowed]");
  if (!field) return;
  field.value = text;
  if (field.dataset.narrowed === text) lastAsked = undefined;
  else if (text !== lastAsked) asking = setTimeout(() => (isBusy() ? askServer(text) : ask(field, text)), LIVE_MS);
}

function ask(field, text) {
  lastAsked = text;
  submit(field.form, null, { isAutomatic: true });
}

document.addEventListener("input", ({ target }) => target.matches("[data-filter]") && filter());
document.addEventListener("drafts", filter);
