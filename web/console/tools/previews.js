import { getJson, poll, request } from "../lib/api.js";
import { h } from "../lib/dom.js";

/**
 * @typedef {object} Preview
 * @property {string} id
 * @property {string} name
 * @property {"waiting" | "baking" | "ready" | "failed" | "superseded"} state
 * @property {number} progress from 0 to 1
 * @property {string | null} reason
 * @property {string | null} toml
 * @property {string | null} settings_file
 */

const PROGRESS_MILLIS = 150;
const KEEP_ALIVE_MILLIS = 5 * 60_000;

/** @param {string} id */
const statusPath = (id) => `/v1/previews/${encodeURIComponent(id)}`;

/**
 * A map's name may start with "~" too.
 * @param {string} id
 */
export function isPreviewId(id) {
  return /^~[0-9a-f-]{36}$/.test(id);
}

/**
 * False if the server does not answer.
 * @param {string} id
 * @param {AbortSignal} signal
 */
export function hasExpired(id, signal) {
  return getJson(statusPath(id), signal).then(
    () => false,
    (error) => error.status === 404,
  );
}

/** A bar with a line of text, which follows a preview until it is baked. */
export class BakeProgress {
  #text = h("span", { class: "muted small" }, "Sending…");
  #bar = h("progress", { "aria-label": "Bake" });
  element = h("div", { class: "bake-progress", role: "status" }, this.#text, this.#bar);

  /**
   * Rejects with the server's reason if the preview does not get ready. An abort, or leaving the console, cancels the
   * bake, which would otherwise hold up every later one.
   * @param {Preview} started
   * @param {AbortSignal} signal
   */
  async follow(started, signal) {
    const cancel = () => request(statusPath(started.id), { method: "DELETE", keepalive: true }).catch(() => null);
    addEventListener("pagehide", cancel);
    try {
      return await this.#untilReady(started, signal);
    } finally {
      removeEventListener("pagehide", cancel);
      if (signal.aborted) cancel();
    }
  }

  /**
   * @param {Preview} started
   * @param {AbortSignal} signal
   */
  async #untilReady(started, signal) {
    let preview = started;
    while (preview.state === "waiting" || preview.state === "baking") {
      const percent = Math.floor(100 * preview.progress);
      const work = percent > 0 ? `Baking the navmesh, ${percent}%` : "Reading the level…";
      this.#text.textContent = preview.state === "waiting" ? "Waiting for another bake…" : work;
      if (percent > 0) this.#bar.value = preview.progress;
      await new Promise((resume) => setTimeout(resume, PROGRESS_MILLIS));
      preview = await getJson(statusPath(preview.id), signal);
    }
    if (preview.state !== "ready") throw new Error(preview.reason ?? preview.state);
    return preview;
  }
}

/**
 * Keeps a preview from expiring while it is on show. If it expires anyway, the next query says so.
 * @param {string} id
 * @param {AbortSignal} signal
 */
export function keepAlive(id, signal) {
  poll(() => getJson(statusPath(id), signal).catch(() => null), KEEP_ALIVE_MILLIS, signal);
}
