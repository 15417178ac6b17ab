/** From the form to a request, and from its reply to the next step. */
import { request } from "./client.js";
import { draft, fillForm, keep, readForm } from "./draft.js";
import { $ } from "./element.js";
import { clear, show, showCoverage, showError, showFollowUps } from "./result.js";

const AFTER_OFFER = ["Yes", "No"];
const AFTER_ANSWER = ["Tell me more", "Another answer", "Who said that?"];
const KEPT_TURNS = 100;
const SECONDS = 20;
const CHARACTERS_A_SECOND = 2000; // A long answer is given longer.

let health = null;
let pending = new AbortController();

/** Drop the last result, and any reply that is still on its way. */
function reset(message) {
  pending.abort();
  pending = new AbortController();
  clear("Spoken answer", message);
  return pending.signal;
}

function options(question) {
  const limit = Number(draft.maxWords);
  if (!question.trim()) throw new Error("The question is empty. Type one first.");
  if (!Number.isSafeInteger(limit) || limit < 1) throw new Error("The word limit must be a whole number above 0.");
  return { question, max_words: limit, single: draft.single };
}

async function attempt(work) {
  const signal = reset("Reading…");
  try {
    await work(signal);
  } catch (error) {
    if (!signal.aborted) showError(error.message);
  }
}

const reformulate = () =>
  attempt(async (signal) => {
    const body = { ...options(draft.questions.reformulate), answer: draft.answer };
    if (!body.answer.trim()) throw new Error("The answer is empty. Paste one first.");
    const seconds = SECONDS + body.answer.length / CHARACTERS_A_SECOND;
    show(await request("reformulate", { body, seconds, signal }), body.max_words);
  });

const ask = (utterance, history = draft.said) =>
  attempt(async (signal) => {
    const body = { ...options(utterance), history };
    const reply = await request("ask", { body, seconds: SECONDS, signal });
    health ??= await checkHealth();
    signal.throwIfAborted();
    keep({ said: [...history, utterance].slice(-KEPT_TURNS) });
    show(reply, body.max_words, utterance);
    const onAnswer = reply.text || AFTER_ANSWER.includes(utterance);
    showFollowUps(reply.offer ? AFTER_OFFER : onAnswer ? AFTER_ANSWER : [], (text) => reveal(ask(text), true));
    if (!onAnswer && health?.coverage) showCoverage(health.coverage, askExample);
  });

function askExample(question) {
  $("question").value = question;
  readForm();
  reveal(ask(question), true);
}

/** The result may lie off screen. A button that was pressed in it is gone, so the keyboard's focus needs a new place. */
async function reveal(work, focus = false) {
  if (focus) $("spoken").focus({ preventScroll: true });
  $("spoken").scrollIntoView({ block: "nearest" });
  await work;
  $("spoken").scrollIntoView({ block: "nearest" });
}

/** Null if the service does not answer, which says nothing of its index. */
const checkHealth = () => request("health", { seconds: SECONDS }).catch(() => null);

function showMode() {
  const asking = draft.mode === "ask";
  $("answer-field").hidden = asking;
  $("submit").textContent = asking ? "Ask" : "Find the point";
  $("submit").disabled = asking && health?.ask === false;
  $("no-index").hidden = !$("submit").disabled;
}

/** Show what belongs to the mode: its answer's point, the last reply, or what can be asked. */
function open() {
  showMode();
  reset("Nothing asked yet.");
  if (draft.mode === "reformulate") {
    if (draft.questions.reformulate.trim() && draft.answer.trim()) reformulate();
  } else if (health?.coverage) {
    if (draft.said.length) ask(draft.said.at(-1), draft.said.slice(0, -1));
    else showCoverage(health.coverage, askExample);
  }
}

let submitted = false;
$("form").addEventListener("submit", (event) => {
  event.preventDefault();
  submitted = true;
  reveal(draft.mode === "ask" ? ask(draft.questions.ask) : reformulate());
});
$("form").addEventListener("input", ({ target }) => {
  if (target.name !== "mode") return readForm();
  keep({ mode: target.value });
  submitted = false;
  fillForm();
  open();
});

fillForm();
open();
health = (await checkHealth()) ?? health;
if (draft.mode === "ask" && !submitted) open();
else showMode();
