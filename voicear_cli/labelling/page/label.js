import { choose, currentVote, move, showBallot, step } from "./ballot.js";
import { showProgress } from "./progress.js";

const $ = (id) => document.getElementById(id);

let annotator = sessionStorage.getItem("annotator");
let turn = null;
let skipped = [];
let busy = false;

async function post(path, body) {
  const request = { method: "POST", headers: { "Content-Type": "application/json" } };
  const response = await fetch(path, { ...request, body: JSON.stringify({ annotator, ...body }) }).catch(() => {
    throw new Error("voicear label is not running. Start it again, then repeat this.");
  });
  if (!response.ok) throw new Error((await response.json().catch(() => ({}))).detail ?? response.statusText);
  return response.status === 204 ? null : response.json();
}

/** One request at a time. If it fails, the page stays as it is, with the annotator's choices. */
async function attempt(action) {
  if (busy) return;
  document.body.ariaBusy = busy = true;
  try {
    await action();
    $("error").textContent = $("welcome-error").textContent = "";
  } catch (error) {
    $("welcome").hidden = !$("work").hidden;
    $("error").textContent = $("welcome-error").textContent = error.message;
  } finally {
    document.body.ariaBusy = busy = false;
  }
}

async function show(revisit = null) {
  turn = await post("turn", { skipped, revisit });
  const finished = turn.id === null;
  showScreen("work");
  $("name").textContent = annotator;
  $("question").textContent = turn.question;
  $("post").hidden = !/^https?:\/\//.test(turn.url);
  $("post").href = $("post").hidden ? "" : turn.url;
  for (const id of ["task", "steps", "skip", "unclear", "reset", "save"]) $(id).hidden = finished;
  $("finished").hidden = !finished;
  $("again").hidden = !finished || !turn.left;
  $("ending").textContent = `Every vote is saved. ${turn.left ? `You skipped ${turn.left}.` : "Thank you."}`;
  $("back").disabled = turn.previous === null;
  $("unclear").ariaPressed = turn.vote?.clear === false;
  scrollTo(0, 0);
  showBallot(turn.units, turn.vote);
  showProgress(turn);
}

function showScreen(name) {
  $("work").hidden = $("who").hidden = name !== "work";
  $("welcome").hidden = name !== "welcome";
  if (name === "welcome") $("annotator").select();
}

async function save(vote) {
  await post("vote", { id: turn.id, units: turn.units, vote }).catch((error) => {
    throw new Error(`Not saved: ${error.message}`);
  });
  await show();
}

function showSkipping(ids) {
  skipped = ids;
  return show();
}

$("welcome").onsubmit = (event) => {
  event.preventDefault();
  annotator = $("annotator").value.trim();
  sessionStorage.setItem("annotator", annotator);
  attempt(() => showSkipping([]));
};
$("leave").onclick = () => {
  sessionStorage.removeItem("annotator");
  showScreen("welcome");
};
$("save").onclick = () => attempt(() => save(currentVote()));
$("unclear").onclick = () => attempt(() => save({ clear: false }));
$("skip").onclick = () => attempt(() => showSkipping([...skipped, turn.id]));
$("again").onclick = () => attempt(() => showSkipping([]));
$("back").onclick = () => attempt(() => show(turn.previous));
$("reset").onclick = () => showBallot(turn.units, null);

const press = (id) => () => $(id).checkVisibility() && $(id).click();
const KEYS = {
  arrowdown: () => move(1),
  arrowup: () => move(-1),
  y: press("yes"),
  n: press("no"),
  u: press("unclear"),
  s: press("skip"),
  b: press("back"),
  escape: press("reset"),
  enter: () => (step() === "summary" ? press("save")() : choose()),
  ...Object.fromEntries([..."1234567890"].map((digit, place) => [digit, () => choose(place)])),
};

addEventListener("keydown", (event) => {
  const key = event.key.toLowerCase();
  if ($("work").hidden || !KEYS[key] || event.ctrlKey || event.metaKey || event.altKey) return;
  if (key === "enter" && event.target.closest("button, a")) return;
  event.preventDefault();
  // A key that is held down must not vote on answers that nobody has read.
  if (!busy && (!event.repeat || key.startsWith("arrow"))) KEYS[key]();
});

if (annotator) attempt(show);
else showScreen("welcome");
