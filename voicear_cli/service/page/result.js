/** Show a result: what is said, why, whose words they are, and the whole answer behind them. */
import { $, element } from "./element.js";
import * as player from "./player.js";

const percent = (probability) => `${Math.round(100 * probability)}%`;
const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** Drop everything of the last result. */
export function clear(title, message = "") {
  player.load("");
  $("spoken-title").textContent = title;
  $("text").className = "silent";
  $("text").textContent = message;
  for (const id of ["heard", "error", "count", "reason", "credit", "certainty", "follow-ups"]) $(id).replaceChildren();
  $("whole").hidden = $("coverage").hidden = true;
}

export function showError(message) {
  clear("That did not work");
  $("error").textContent = message;
}

/** `heard` is the utterance that a reply from the index answers. */
export function show(result, limit, heard) {
  const speech = result.speech ?? result.text;
  const title = result.text ? "Spoken answer" : result.offer ? "Not sure, so it asks" : "Spoken reply";
  clear(speech ? title : "Nothing to say", speech);
  player.load(speech);
  if (heard) $("heard").append("You said: ", element("q", {}, heard));
  if (speech) $("text").className = "";
  if (result.reason) $("reason").textContent = `No answer is read out: ${result.reason}.`;
  if (result.text) showCount(result, limit);
  if (result.matched_question) showCredit(result);
  showCertainty(result);
  const top = result.units.reduce((most, unit) => Math.max(most, unit.score), 1);
  $("units").replaceChildren(...result.units.map((unit) => unitItem(unit, top)));
  $("whole").hidden = !result.units.length;
}

function showCount({ words, truncated, units }, limit) {
  const total = units.reduce((sum, unit) => sum + unit.text.split(/\s+/).length, 0);
  $("count").append(
    element("strong", {}, counted(words, "word")),
    total > words ? ` out of ${total.toLocaleString("en")}` : "",
    truncated ? `, cut to fit ${limit}` : "",
  );
}

/** An index can be built from anyone's export, so its addresses are not trusted to be web links. */
function link(href, text) {
  return /^https?:\/\//i.test(href ?? "") && element("a", { href, target: "_blank", rel: "noopener noreferrer" }, text);
}

function showCredit({ text, matched_question: title, url, author, license, license_url: licenseUrl }) {
  const terms = license ? [" (", link(licenseUrl, license) || license, ")"] : [];
  const lead = text ? ["Shortened from the answer", author ? ` by ${author}` : "", ...terms, " to "] : ["Matched "];
  $("credit").append(...lead, link(url, title) || element("cite", {}, title));
}

function showCertainty({ text, offer, matched_question: matched, confidence, verdict }) {
  const lines = [];
  if (matched || offer) {
    lines.push(`Confidence ${percent(confidence)}: how likely it is that this thread answers your question.`);
  }
  if (text && verdict) {
    const doubt = verdict.accepted ? "" : " That is too low to rely on; read the whole answer.";
    lines.push(`Quality ${percent(verdict.good)}: how likely it is to serve a listener, heard alone.${doubt}`);
  }
  $("certainty").append(...lines.map((line) => element("span", {}, line)));
}

function unitItem({ text, score, selected, spoken }, top) {
  const unseen = (label) => element("span", { className: "unseen" }, label);
  const bar = element("span", { className: "bar" });
  bar.style.setProperty("--share", `${(100 * Math.max(score, 0)) / top}%`);
  return element(
    "li",
    { className: selected ? "selected" : "" },
    element("p", {}, selected ? unseen("Chosen: ") : "", ...highlighted(text, spoken)),
    element("span", { className: "score" }, unseen("Score "), score.toFixed(2), bar),
  );
}

/** The ranges count code points, where a JavaScript string counts UTF-16 units. */
function highlighted(text, ranges) {
  const points = [...text];
  const part = (start, end) => points.slice(start, end).join("");
  const pieces = ranges.flatMap(([start, end], place) => [
    part(ranges[place - 1]?.[1] ?? 0, start),
    element("mark", {}, part(start, end)),
  ]);
  return [...pieces, part(ranges.at(-1)?.[1] ?? 0)];
}

function choices(texts, choose) {
  return texts.map((text) => element("button", { type: "button", onclick: () => choose(text) }, text));
}

export function showFollowUps(texts, choose) {
  $("follow-ups").replaceChildren(...choices(texts, choose));
}

export function showCoverage({ sources, examples }, choose) {
  const entries = Object.entries(sources);
  const named = entries.slice(0, 12).map(([name, count]) => `${name} (${counted(count, "question")})`);
  if (entries.length > named.length) named.push(counted(entries.length - named.length, "more source"));
  $("sources").textContent = new Intl.ListFormat("en").format(named);
  $("examples").replaceChildren(...choices(examples, choose));
  $("coverage").hidden = false;
}
