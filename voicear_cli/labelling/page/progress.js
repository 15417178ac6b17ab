import { element } from "../static/element.js";

const $ = (id) => document.getElementById(id);

export function showProgress({ done, left, progress }) {
  Object.assign($("bar"), { max: done + left || 1, value: done });
  $("count").textContent = `${done} saved, ${left} left`;
  $("annotators").replaceChildren(
    ...Object.entries(progress.annotators).map(([name, votes]) =>
      element("li", {}, element("bdi", {}, name), element("b", {}, `${votes}`)),
    ),
  );
  const { train, validation, test } = progress.splits;
  const ready = train && validation ? "" : " Training needs one for train and one for validation.";
  $("splits").textContent =
    `${train + validation + test} of ${progress.answers} answers have a vote: ` +
    `${train} train, ${validation} validation, ${test} test.${ready}`;
  const alone = Object.keys(progress.annotators).length < 2;
  const lines = progress.report.flatMap((line) => line.split(/(?<=\.) /));
  if (alone) lines.push("Agreement needs a second annotator.");
  $("report").replaceChildren(...lines.map((line) => element("li", {}, line)));
}
