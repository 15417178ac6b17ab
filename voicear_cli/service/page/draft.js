/** What the user has typed and said, kept in this tab only, through a reload or a visit to another page. */
import { $ } from "./element.js";

const KEY = "voicear";

export const draft = {
  mode: "reformulate",
  questions: { reformulate: $("question").defaultValue, ask: "" },
  answer: $("answer").defaultValue,
  maxWords: $("max-words").defaultValue,
  single: false,
  said: [],
  ...unlessRefused(() => JSON.parse(sessionStorage.getItem(KEY))),
};

/** A browser may forbid storage, or find the text too large for it. The page works on without. */
function unlessRefused(use) {
  try {
    return use();
  } catch {
    return null;
  }
}

export function keep(changes) {
  Object.assign(draft, changes);
  unlessRefused(() => sessionStorage.setItem(KEY, JSON.stringify(draft)));
}

export function readForm() {
  keep({
    questions: { ...draft.questions, [draft.mode]: $("question").value },
    answer: $("answer").value,
    maxWords: $("max-words").value,
    single: $("single").checked,
  });
}

export function fillForm() {
  $("form").elements.mode.value = draft.mode;
  $("question").value = draft.questions[draft.mode];
  $("answer").value = draft.answer;
  $("max-words").value = draft.maxWords;
  $("single").checked = draft.single;
}
