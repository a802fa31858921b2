// A card holds one distribution, in percent. Its bars, its total and what a blank would take follow what is typed.

import { discard, draftOf, draftsOf, record } from "./drafts.js";
import { fieldsOf } from "./fields.js";

/** In percent: the server takes a total this close to 100 as rounded. */
const ROUNDING = 0.5;

const numbersOf = (card) => [...card.querySelectorAll("input[name=p]")];
const barsOf = (card) => [...card.querySelectorAll("input[type=range]")];
const sum = (inputs) => inputs.reduce((total, input) => total + percentIn(input), 0);
const tidy = (number, digits = 10) => String(Number(number.toPrecision(digits)));

/** For display only: the server reads what is saved. NaN for text that this does not understand. */
function percentIn({ value }) {
  const [estimate] = value.split(/[([±;]|\+\/?-|, /);
  const [part, whole] = estimate.replace(",", ".").split(/\/|\bin\b|\b(?:out )?of\b/);
  if (whole === undefined || part.includes("%")) return Number(part.replace("%", ""));
  return (100 * parseFloat(part)) / parseFloat(whole);
}

/** Counts and ranges give one weight together, so such a card is not saved while its numbers are being typed. */
export const saysHowSure = (card) => numbersOf(card).some(({ value }) => /[([±]|\+\/?-|\b(?!in\b)[a-z]{2}/i.test(value));

const blanksOf = (card) => numbersOf(card).filter((input) => !input.value.trim());

export function addsUp(card) {
  return Math.abs(sum(numbersOf(card)) - 100) <= ROUNDING;
}

/** Whether enough is filled in to ask the server about it. A card that is all blank takes its numbers back. */
export function isFilledIn(card) {
  if (card.matches("[data-whole]")) {
    const filled = fieldsOf(card).filter((field) => field.value.trim());
    return !filled.length || [...card.querySelectorAll("[data-needed]")].every((field) => filled.includes(field));
  }
  const blanks = blanksOf(card).length;
  return blanks <= 1 || blanks === numbersOf(card).length || !(sum(numbersOf(card)) < 100 - ROUNDING);
}

function refresh(card) {
  const numbers = numbersOf(card);
  const blanks = blanksOf(card);
  const total = sum(numbers);
  const rest = blanks.length === 1 && total <= 100 ? 100 - total : null;
  for (const input of numbers) input.placeholder = rest === null ? "" : tidy(rest, 6);
  barsOf(card).forEach((bar, at) => (bar.value = (blanks.includes(numbers[at]) ? rest : percentIn(numbers[at])) || 0));
  const isOff = rest === null && blanks.length < numbers.length && Number.isFinite(total) && !addsUp(card);
  const isUnderWay = blanks.length > 0 && total < 100;
  const output = card.querySelector("output");
  output.textContent = !isOff ? "" : isUnderWay ? `${tidy(100 - total, 5)}% left` : `Adds up to ${tidy(total, 5)}%`;
  output.classList.toggle("danger", !isUnderWay);
  const typed = numbers.filter(draftOf);
  const canScale = typed.length > 0 && sum(typed) <= 100 && total > sum(typed);
  card.querySelector("[data-rescale]").hidden = !(isOff && canScale);
}

function type(input, text) {
  input.value = text;
  record(input);
}

/** Share what the `fixed` numbers leave among the others, which keep their ratios. */
function shareOut(card, fixed, digits) {
  const others = numbersOf(card).filter((input) => !fixed.includes(input));
  const before = sum(others);
  const shares = others.map((input) => (before ? percentIn(input) / before : 1 / others.length));
  const room = 100 - sum(fixed);
  const largest = others[shares.indexOf(Math.max(...shares))];
  others.forEach((input, at) => type(input, tidy(shares[at] * room, digits)));
  // The largest takes up the rounding, where it matters least.
  if (largest) type(largest, tidy(percentIn(largest) + 100 - sum(numbersOf(card))));
}

/** The drafts that were blanked here, and not by the user. */
const blanked = new WeakSet();

/** Of two states, one number says it all, unless the user has typed the other too. */
function leaveTheRestTo(other, typed) {
  blanked.delete(draftOf(typed));
  const draft = draftOf(other);
  if (!typed.value.trim()) {
    if (blanked.has(draft) && draft.state !== "saving") discard([draft]);
  } else if (!draft || draft.state === "saving") {
    type(other, "");
    if (draftOf(other)) blanked.add(draftOf(other));
  }
}

document.addEventListener("input", ({ target }) => {
  const card = target.form;
  if (!card?.matches("[data-card]")) return;
  const numbers = numbersOf(card);
  const dragged = numbers[barsOf(card).indexOf(target)];
  if (dragged) {
    type(dragged, target.value);
    shareOut(card, [dragged], 3);
  } else if (numbers.length === 2) {
    leaveTheRestTo(numbers.find((input) => input !== target), target);
  }
  refresh(card);
});

document.addEventListener("click", ({ target }) => {
  if (!target.matches("[data-rescale]")) return;
  shareOut(target.form, numbersOf(target.form).filter(draftOf), 10);
  target.form.requestSubmit();
});

document.addEventListener("drafts", () => document.querySelectorAll("[data-card]").forEach(refresh));

/** The first number of the next card that is still blank, for someone who presses Enter. */
export function nextBlank(card) {
  const cards = [...document.querySelectorAll("[data-card], [data-whole]")];
  const inOrder = [...cards.slice(cards.indexOf(card) + 1), ...cards.slice(0, cards.indexOf(card))];
  const blank = inOrder.find((other) => other.closest(".todo") && !draftsOf(other).length);
  return blank && card.closest(".todo") ? blank.querySelector("input[name=p], input[name=median], input[name=value]") : null;
}
