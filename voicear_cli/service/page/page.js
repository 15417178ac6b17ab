import { element } from "./element.js";

const $ = (id) => document.getElementById(id);
const form = $("form");
const mode = () => form.elements.mode.value;
const questions = { reformulate: $("question").value, ask: "" };
let health = { ask: false, audio: false };
let pending = new AbortController();

async function post(path, body) {
  const response = await fetch(path, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
    signal: pending.signal,
  }).catch((error) => {
    throw error.name === "AbortError" ? error : new Error("The service does not answer. Is it still running?");
  });
  if (response.ok) return response;
  const problem = await response.json().catch(() => ({ detail: `The service failed with status ${response.status}.` }));
  throw new Error(problem.detail);
}

/** Drop the last result, its sound, and any reply that is still on its way. */
function clear(message) {
  pending.abort();
  pending = new AbortController();
  $("audio").pause();
  URL.revokeObjectURL($("audio").src);
  $("audio").removeAttribute("src");
  $("play").textContent = "Play";
  $("error").textContent = $("audio-note").textContent = "";
  $("player").hidden = $("credit").hidden = $("whole").hidden = true;
  $("text").className = "silent";
  $("text").textContent = message;
}

async function submit() {
  const request = {
    question: $("question").value,
    max_words: $("max-words").valueAsNumber,
    single: $("single").checked,
  };
  if (mode() === "reformulate") request.answer = $("answer").value;
  clear("Reading…");
  try {
    show(await (await post(mode(), request)).json(), request.max_words);
  } catch (error) {
    if (error.name === "AbortError") return;
    clear("No result.");
    $("error").textContent = error.message;
  }
}

function show(result, limit) {
  if (!result.text) {
    const unmatched = result.matched_question === null;
    clear(unmatched ? "Nothing in the index matches well enough." : "There is nothing here that a voice can read.");
    if (result.matched_question) showCredit(result);
    return;
  }
  $("text").className = "";
  $("text").textContent = result.text;
  const total = result.units.reduce((sum, unit) => sum + unit.text.split(/\s+/).length, 0);
  $("count").replaceChildren(
    element("strong", {}, `${result.words} ${result.words === 1 ? "word" : "words"}`),
    total > result.words ? ` out of ${total}` : "",
    result.truncated ? `, cut to fit ${limit}` : "",
  );
  $("play").disabled = !health.audio;
  if (!health.audio) $("audio-note").textContent = 'To hear it, run: pip install "voicear[audio]"';
  if (result.matched_question) showCredit(result);
  const top = result.units.reduce((most, unit) => Math.max(most, unit.score), 1);
  $("units").replaceChildren(...result.units.map((unit) => unitItem(unit, top)));
  $("player").hidden = $("whole").hidden = false;
}

function showCredit({ text, matched_question: title, url, author, license, confidence }) {
  // An index can be built from anyone's export, so its addresses are not trusted to be web links.
  const source = /^https?:\/\//i.test(url ?? "")
    ? element("a", { href: url, target: "_blank", rel: "noopener noreferrer" }, title)
    : element("cite", {}, title);
  const terms = license ? ` (${license})` : "";
  $("credit").replaceChildren(
    text ? `Answer by ${author || "an unknown author"}${terms} to ` : "Matched ",
    source,
    ` · confidence ${confidence.toFixed(2)}`,
  );
  $("credit").hidden = false;
}

function unitItem({ text, score, selected }, top) {
  const unseen = (label) => element("span", { className: "unseen" }, label);
  const bar = element("span", { className: "bar" });
  bar.style.setProperty("--share", `${(100 * Math.max(score, 0)) / top}%`);
  return element(
    "li",
    { className: selected ? "selected" : "" },
    element("p", {}, ...(selected ? [unseen("Chosen: "), element("mark", {}, text)] : [text])),
    element("span", { className: "score" }, unseen("Score "), score.toFixed(2), bar),
  );
}

async function play() {
  const audio = $("audio");
  if ($("play").textContent === "Loading…") return;
  if (!audio.paused) return audio.pause();
  try {
    if (!audio.hasAttribute("src")) {
      $("play").textContent = "Loading…";
      $("audio-note").textContent = "";
      audio.src = URL.createObjectURL(await (await post("audio", { text: $("text").textContent })).blob());
    }
    await audio.play();
  } catch (error) {
    $("play").textContent = "Play";
    if (error.name !== "AbortError") $("audio-note").textContent = error.message;
  }
}

function switchMode() {
  const asking = mode() === "ask";
  questions[asking ? "reformulate" : "ask"] = $("question").value;
  $("question").value = questions[mode()];
  $("answer-field").hidden = $("answer").disabled = asking;
  $("submit").textContent = asking ? "Ask" : "Find the point";
  $("submit").disabled = asking && !health.ask;
  $("no-index").hidden = !$("submit").disabled;
  clear("Nothing asked yet.");
  if (!$("submit").disabled && form.checkValidity()) submit();
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  await submit();
  // On a phone the result lies below the form.
  if (!$("error").textContent) $("text").parentElement.scrollIntoView({ block: "nearest" });
});
for (const choice of form.elements.mode) choice.addEventListener("change", switchMode);
$("play").addEventListener("click", play);
$("audio").addEventListener("play", () => ($("play").textContent = "Pause"));
$("audio").addEventListener("pause", () => ($("play").textContent = "Play"));

health = await (await fetch("health")).json();
questions.ask = health.example_question ?? "";
submit();
