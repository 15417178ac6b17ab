/** Requests to the service. A failure is an Error in plain words, or an AbortError if the page itself gave up. */

const sentence = (text) => `${text[0].toUpperCase()}${text.slice(1)}${/[.?!]$/.test(text) ? "" : "."}`;

/** GET, or POST `body`. `read` is the name of the response's method that gives the content. */
export async function request(path, { body, seconds, signal = new AbortController().signal, read = "json" }) {
  const patience = new AbortController();
  const timer = setTimeout(() => patience.abort(), 1000 * seconds);
  const post = body && { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  let response;
  try {
    response = await fetch(path, { ...post, signal: AbortSignal.any([signal, patience.signal]) });
    if (response.ok) return await response[read]();
  } catch (error) {
    if (signal.aborted) throw error;
    if (!patience.signal.aborted) throw new Error("The service does not answer. Is it still running?");
    throw new Error(`The service did not answer in ${Math.round(seconds)} seconds. It may be busy or stuck; try again.`);
  } finally {
    clearTimeout(timer);
  }
  const { detail } = await response.json().catch(() => ({}));
  signal.throwIfAborted();
  const cause = detail ?? `the service failed with status ${response.status}`;
  throw new Error(sentence(response.status === 413 ? `the text is too long: ${cause}` : cause));
}
