import { element } from "./element.js";

const api = await (await fetch("openapi.json")).json();
const nameOf = (schema) => schema.$ref.split("/").pop();
const resolve = (schema) => api.components.schemas[nameOf(schema)];

function typeOf(schema) {
  if (schema.anyOf) return schema.anyOf.map(typeOf).join(" or ");
  return schema.type === "array" ? "list" : schema.type;
}

function fields(schema, prefix = "") {
  return Object.entries(resolve(schema).properties).flatMap(([name, field]) => {
    const notes = [typeOf(field)];
    if ("default" in field) notes.push(`default ${field.default}`);
    if (field.maxLength) notes.push(`up to ${field.maxLength.toLocaleString("en")} characters`);
    return [
      element("dt", {}, element("code", {}, prefix + name)),
      element("dd", {}, field.description, " ", element("span", { className: "hint" }, notes.join(", "))),
      ...(field.items ? fields(field.items, `${name}[].`) : []),
    ];
  });
}

function body(title, { content }) {
  const [type, { schema }] = Object.entries(content)[0];
  return [element("h3", {}, `${title}: ${type}`), ...(schema?.$ref ? [element("dl", {}, ...fields(schema))] : [])];
}

function section(path, method, { description, requestBody, responses: { 200: success, ...refusals } }) {
  const errors = Object.entries(refusals).flatMap(([status, refusal]) => [
    element("dt", {}, element("code", {}, status)),
    element("dd", {}, refusal.description),
  ]);
  return element(
    "section",
    { className: "card" },
    element("h2", {}, element("code", {}, `${method.toUpperCase()} ${path}`)),
    element("p", {}, description),
    ...(requestBody ? body("Request", requestBody) : []),
    ...body("Response", success),
    ...(errors.length ? [element("h3", {}, "Errors, with the cause in detail"), element("dl", {}, ...errors)] : []),
  );
}

for (const [path, operations] of Object.entries(api.paths)) {
  for (const [method, operation] of Object.entries(operations)) {
    document.querySelector("main").append(section(path, method, operation));
  }
}
