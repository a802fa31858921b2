// Decides when a form is sent. The server decides everything else; docs/architecture.md describes the parts.

import { addsUp, isFilledIn, nextBlank, saysHowSure } from "./cards.js";
import { drafts, draftsOf } from "./drafts.js";
import { fieldsOf, isData, isText } from "./fields.js";
import "./keys.js";
import "./open-case.js";
import "./pointer.js";
import { isBusy, keepPolling, LIVE_MS, post, submit, visit } from "./requests.js";
import { start } from "./screen.js";
import "./search.js";
import "./status.js";

const SAVES_ITSELF = "[data-auto], [data-card]";

/** A refused draft waits for the user, so that nothing is overwritten just by passing through a field. */
function saveIfChanged(form) {
  if (draftsOf(form).some((draft) => draft.state === "unsaved")) submit(form, null, { isAutomatic: true });
}

document.addEventListener("submit", (event) => {
  event.preventDefault();
  const { target: form, submitter } = event;
  const onlySaves = form.matches(SAVES_ITSELF) && fieldsOf(form).length > 0 && !submitter?.name;
  const isIdle = onlySaves && draftsOf(form).every((draft) => draft.state === "saving");
  const isEmpty = form.matches("[data-reset]") && fieldsOf(form).length > 0 && !draftsOf(form).length;
  if (isIdle || isEmpty) return;
  if (submitter?.dataset.confirm && !confirm(submitter.dataset.confirm)) return;
  const hadFocus = form.contains(document.activeElement);
  submit(form, submitter);
  // The focus moves now, as part of what the user did, and never when the reply comes.
  if (hadFocus && form.matches("[data-reset]")) fieldsOf(form)[0]?.focus();
  if (hadFocus && form.matches("[data-card], [data-whole]") && isFilledIn(form)) nextBlank(form)?.focus();
});

// A browser ignores Enter in a form that has several fields and no button.
document.addEventListener("keydown", (event) => {
  const { target } = event;
  const isEnter = event.key === "Enter" && !event.isComposing && !event.defaultPrevented;
  if (!isEnter || !target.matches("input") || !isText(target) || !target.form?.matches("[data-auto]")) return;
  if (target.form.querySelector("button:not([type=button])")) return;
  event.preventDefault();
  target.form.requestSubmit();
});

document.addEventListener("focusout", ({ target, relatedTarget }) => {
  const { form } = target;
  const isOtherWindow = document.activeElement === target;
  const isAnsweringNote = relatedTarget?.matches(".note :hover");
  if (!form?.matches(SAVES_ITSELF) || isOtherWindow || isAnsweringNote) return;
  if (isReady(form, relatedTarget)) saveIfChanged(form);
});

/** Whether to save a form as the focus goes to `next`. Some numbers make sense only together. */
function isReady(form, next) {
  if (saysHowSure(form) && fieldsOf(form).includes(next)) return false;
  if (form.matches("[data-whole]")) return !fieldsOf(form).includes(next) && isFilledIn(form);
  if (form.matches("[data-card]")) return form.contains(next) ? addsUp(form) : isFilledIn(form);
  return true;
}

document.addEventListener("change", ({ target }) => {
  const { form } = target;
  if (target.matches("[type=file]")) form.querySelector("[type=radio][value=file]")?.click();
  if (!form || !(form.matches(SAVES_ITSELF) || target.closest("[data-auto]"))) return;
  if (form.matches("[data-card]") ? target.type === "range" : isData(target) && !isText(target)) saveIfChanged(form);
  else if (!isData(target) && !target.matches("[data-live]")) submit(form, null, { isAutomatic: true });
});

const echo = (slider) => (slider.nextElementSibling.textContent = `${slider.value}%`);

document.addEventListener("input", ({ target }) => {
  if (target.matches("[data-echo]")) echo(target);
  if (!target.matches("[data-live]")) return;
  clearTimeout(target.timer);
  target.timer = setTimeout(() => target.isConnected && submit(target.form, null, { isAutomatic: true }), LIVE_MS);
});

document.addEventListener("click", (event) => {
  const { target } = event;
  const link = target.closest("a[href^='/']:not([target])");
  const node = target.closest("[data-observe] g.node");
  if (link && !(event.ctrlKey || event.metaKey || event.shiftKey)) {
    event.preventDefault();
    visit(link.getAttribute("href"));
  } else if (node) {
    post([["variable", variableAt(node)]]);
  }
  target.closest(".toast button")?.closest(".toast").toggleAttribute("hidden", true);
  target.closest("[data-zoom]")?.closest(".card").querySelector(".drawing").classList.toggle("whole");
  for (const menu of document.querySelectorAll("details.menu[open]")) menu.open = menu.contains(target) && !link;
});

/** A drawing numbers its boxes, and its frame lists their names. */
export function variableAt(node) {
  return JSON.parse(node.closest("[data-names]").dataset.names)[node.id.split("-")[1]];
}

// Dragging a disease from one set of a partition to another.
document.addEventListener("dragstart", (event) => event.dataTransfer.setData("text/disease", event.target.dataset?.disease ?? ""));
document.addEventListener("dragover", (event) => event.target.closest?.("[data-set]") && event.preventDefault());
document.addEventListener("drop", (event) => {
  const set = event.target.closest("[data-set]");
  const disease = event.dataTransfer.getData("text/disease");
  if (!set || !disease) return;
  event.preventDefault();
  post([["do", "move_disease"], ["disease", disease], ["to", set.dataset.set]]);
});

document.addEventListener("drafts", () => {
  for (const slider of document.querySelectorAll("[data-echo]")) echo(slider);
});

document.addEventListener("settled", () => {
  if (document.querySelector("[data-graph], [data-arcs]")) import("./graphs.js").then((graphs) => graphs.draw());
});

// Drafts outlast the tab, but only in this browser and for a day.
addEventListener("beforeunload", (event) => {
  if (isBusy() || [...drafts].some((draft) => draft.isEdit)) event.preventDefault();
});

start();
keepPolling();
