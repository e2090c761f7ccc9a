/** A request that failed. The message is fit to show. */
export class ApiError extends Error {
  /**
   * @param {string} message
   * @param {number} status the HTTP status, or 0 if the server did not answer
   */
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

/**
 * The path of a map's route, such as `mapPath("tower", "raycast")`.
 * @param {string} id a map's name or a preview's id
 * @param {string} [route]
 */
export function mapPath(id, route) {
  return `/v1/maps/${encodeURIComponent(id)}${route ? `/${route}` : ""}`;
}

/**
 * `fetch`, but any answer other than a success is an {@link ApiError}. An abort is passed on unchanged.
 * @param {string} path
 * @param {RequestInit} [options]
 */
export async function request(path, options = {}) {
  // fetch refuses a base URL that holds a token, as in http://:TOKEN@host/. The origin does not have the token.
  const response = await fetch(new URL(path, location.origin), options).catch(() => {
    options.signal?.throwIfAborted();
    throw new ApiError("The server is not answering.", 0);
  });
  if (response.ok) return response;
  const body = await response.json().catch(() => null);
  throw new ApiError(body?.error ?? `The server answered with status ${response.status}.`, response.status);
}

/**
 * @param {string} path
 * @param {AbortSignal} [signal]
 * @returns {Promise<any>}
 */
export async function getJson(path, signal) {
  return (await request(path, { signal })).json();
}

/**
 * @param {string} path
 * @param {unknown} body
 * @param {AbortSignal} [signal]
 * @returns {Promise<any>}
 */
export async function postJson(path, body, signal) {
  const headers = { "Content-Type": "application/json" };
  return (await request(path, { method: "POST", headers, body: JSON.stringify(body), signal })).json();
}

/**
 * Runs `step` now, and again `millis` after each run ends, until the signal aborts. A hidden tab waits.
 * @param {() => Promise<unknown>} step handles its own failures
 * @param {number} millis
 * @param {AbortSignal} [signal]
 */
export async function poll(step, millis, signal) {
  while (!signal?.aborted) {
    await step();
    await new Promise((resume) => setTimeout(resume, millis));
    if (document.hidden) await new Promise((resume) => addEventListener("visibilitychange", resume, { once: true }));
  }
}
