/** The three judgements on one answer. The form's own inputs hold them, so keyboard and mouse cannot disagree. */

import { element } from "../static/element.js";

const $ = (id) => document.getElementById(id);
const inputs = (name) => [...document.getElementsByName(name)];
const checked = (name) => inputs(name).flatMap((input, place) => (input.checked ? [place] : []));

let units = [];
let cursor = 0;
/** The unit that is in the summary only because it is the best one. */
let implied = null;

export function showBallot(texts, vote) {
  [units, cursor, implied] = [texts, vote?.best ?? 0, null];
  $("units").replaceChildren(...texts.map((text, place) => row(text, place, vote)));
  $("yes").checked = vote?.enough === true;
  $("no").checked = vote?.enough === false;
  update();
}

function row(text, place, vote) {
  const best = element("input", { type: "radio", name: "best", checked: vote?.best === place });
  const summary = element("input", { type: "checkbox", name: "summary", checked: !!vote?.summary.includes(place) });
  best.ariaLabel = `Best: ${text}`;
  summary.ariaLabel = `Summary: ${text}`;
  best.onchange = () => chooseBest(place);
  summary.onchange = () => {
    [cursor, implied] = [place, implied === place ? null : implied];
    update();
  };
  best.onfocus = summary.onfocus = () => (cursor = place);
  const words = element("span", { dir: "auto", onclick: () => choose(place) }, text);
  return element("li", { className: "unit" }, element("span", { className: "hint" }, `${place + 1}`), best, words, summary);
}

function chooseBest(place) {
  const summary = inputs("summary");
  if (implied !== null) summary[implied].checked = false;
  [cursor, implied] = [place, summary[place].checked ? null : place];
  summary[place].checked = true;
  $("yes").checked = $("no").checked = false;
  update();
}

export function currentVote() {
  const enough = $("yes").checked || ($("no").checked ? false : null);
  return { best: checked("best")[0] ?? null, enough, summary: checked("summary"), clear: true };
}

export function step() {
  const { best, enough } = currentVote();
  return best === null ? "best" : enough === null ? "enough" : "summary";
}

const column = () => inputs(step() === "summary" ? "summary" : "best");

/** Until the second judgement is made, a unit is chosen as the best. After it, it goes in or out of the summary. */
export function choose(place = cursor) {
  column()[place]?.click();
}

export function move(by) {
  cursor = Math.max(0, Math.min(units.length - 1, cursor + by));
  column()[cursor]?.focus();
}

function update() {
  const { summary } = currentVote();
  for (const item of $("steps").children) item.ariaCurrent = item.id === `step-${step()}` ? "step" : null;
  $("yes").disabled = $("no").disabled = step() === "best";
  $("save").disabled = step() !== "summary" || !summary.length;
  const words = summary.reduce((total, place) => total + units[place].split(/\s+/).length, 0);
  $("words").textContent = `Numbers or Space · ${words} words`;
  move(0);
}

$("yes").onchange = $("no").onchange = update;
