/** The Play button. The sound is made at the first press, and kept until the text changes. */
import { request } from "./client.js";
import { $ } from "./element.js";

const SECONDS = 120; // The first press may download the voice.
const audio = $("audio");
let loading = new AbortController();
let text = "";

export function load(speech) {
  loading.abort();
  loading = new AbortController();
  text = speech;
  audio.pause();
  URL.revokeObjectURL(audio.src);
  audio.removeAttribute("src");
  $("play").textContent = "Play";
  $("audio-note").textContent = "";
  $("player").hidden = !speech;
}

async function play() {
  if ($("play").textContent === "Loading…") return;
  if (!audio.paused) return audio.pause();
  try {
    if (!audio.hasAttribute("src")) {
      $("play").textContent = "Loading…";
      $("audio-note").textContent = "";
      const options = { body: { text }, seconds: SECONDS, signal: loading.signal, read: "blob" };
      audio.src = URL.createObjectURL(await request("audio", options));
    }
    await audio.play();
  } catch (error) {
    if (error.name === "AbortError") return;
    $("play").textContent = "Play";
    $("audio-note").textContent = error.message;
  }
}

$("play").addEventListener("click", play);
audio.addEventListener("play", () => ($("play").textContent = "Pause"));
audio.addEventListener("pause", () => ($("play").textContent = "Play"));
