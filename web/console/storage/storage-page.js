import { ApiError, request } from "../lib/api.js";
import { copyText, errorState, iconButton, loadingState, state } from "../lib/components.js";
import { fill, h, write } from "../lib/dom.js";
import { count, sentence } from "../lib/format.js";
import { shortcut } from "../lib/shortcuts.js";

/** @import { Page } from "../lib/routes.js" */

/** @typedef {{ key: string, value: unknown }} Entry */

const PAGE_KEYS = 50;
const TYPING_MILLIS = 200;
/** A longer value is folded. */
const PREVIEW_CHARS = 100;

/**
 * Shows the keys of `citadel.db`. It does not poll, since each look is a query on the game's database.
 * @param {Page} page
 */
export function showStorage({ root, link, signal }) {
  const prefix = h("input", {
    type: "search",
    placeholder: "Key prefix",
    "aria-label": "Key prefix",
    value: link.get("prefix"),
  });
  const summary = h("p", { class: "muted", role: "status" });
  const content = h("div", {}, loadingState("Loading the keys…"));
  const back = h("button", { class: "button", hidden: true, onclick: () => turnTo(earlier.pop() ?? null) });
  const next = h("button", { class: "button", hidden: true, onclick: turnForward }, "Next page");

  /** @type {(string | null)[]} where each page before this one began */
  let earlier = [];
  /** @type {string | null} */
  let nextAfter = null;
  let loading = new AbortController();
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let typing;

  async function load() {
    loading.abort();
    loading = new AbortController();
    const current = AbortSignal.any([signal, loading.signal]);
    const [wanted, after] = [prefix.value, link.get("after")];
    const query = new URLSearchParams({ prefix: wanted, limit: String(PAGE_KEYS), ...(after && { after }) });
    next.disabled = true;
    try {
      const response = await request(`/v1/storage?${query}`, { signal: current });
      /** @type {{ entries: Entry[], next: string | null }} */
      const page = JSON.parse(await response.text(), keepDigits);
      fill(content, page.entries.length > 0 ? table(page.entries) : emptiness(wanted, after));
      write(summary, `${count(page.entries.length, "key")}${after || page.next ? " on this page" : ""}`);
      nextAfter = page.next;
    } catch (error) {
      if (current.aborted) return;
      const isLocked = error instanceof ApiError && error.status === 401;
      fill(
        content,
        isLocked
          ? state("Stored data needs a token", sentence(error.message))
          : errorState("The keys could not be listed", error, load),
      );
      write(summary, "");
      nextAfter = null;
    }
    next.disabled = false;
    next.hidden = nextAfter === null;
    back.hidden = !after;
    write(back, earlier.length > 0 ? "Previous page" : "First page");
  }

  /** @param {string | null} after */
  function turnTo(after) {
    link.set("after", after);
    root.scrollTo(0, 0);
    load();
  }

  function turnForward() {
    earlier.push(link.get("after"));
    turnTo(nextAfter);
  }

  prefix.addEventListener("input", () => {
    link.set("prefix", prefix.value || null);
    link.set("after", null);
    earlier = [];
    next.disabled = true;
    clearTimeout(typing);
    typing = setTimeout(load, TYPING_MILLIS);
  });
  shortcut({ group: "Storage", keys: ["/"], label: "Filter by prefix", run: () => prefix.select() }, signal);
  const tools = h("div", { class: "row" }, prefix, h("button", { class: "button", onclick: load }, "Refresh"));
  const header = h("header", { class: "page-header" }, h("div", {}, h("h1", {}, "Storage"), summary), tools);
  root.append(
    h(
      "div",
      { class: "content" },
      header,
      h("div", { class: "stack" }, content, h("div", { class: "row" }, back, next)),
    ),
  );
  load();
}

/**
 * Keeps a number as the server wrote it, because JavaScript would round an integer of over 53 bits.
 * @param {string} _key
 * @param {unknown} value
 * @param {{ source?: string }} [context] absent in older browsers
 */
function keepDigits(_key, value, context) {
  const { rawJSON } = /** @type {{ rawJSON?: (text: string) => unknown }} */ (JSON);
  return typeof value === "number" && rawJSON && context?.source ? rawJSON(context.source) : value;
}

/**
 * @param {string} prefix
 * @param {string | null} after
 */
function emptiness(prefix, after) {
  if (after) return state("No more keys", "The rest are on earlier pages.");
  if (prefix) return state("No key matches", `No key begins with “${prefix}”.`);
  return state("Nothing is stored", "Keys appear here once the game has saved them with citadel.db.");
}

/** @param {Entry[]} entries */
function table(entries) {
  const head = h(
    "thead",
    {},
    h("tr", {}, h("th", {}, "Key"), h("th", {}, "Value"), h("th", { "aria-label": "Actions" })),
  );
  return h(
    "div",
    { class: "card" },
    h("table", { class: "table storage-table" }, head, h("tbody", {}, entries.map(row))),
  );
}

/** @param {Entry} entry */
function row({ key, value }) {
  const json = JSON.stringify(value);
  const copy = iconButton("copy", "Copy the value", () => copyText(json));
  const shown = json.length > PREVIEW_CHARS ? folded(json, value) : h("code", {}, json);
  return h("tr", {}, h("td", {}, h("code", {}, key)), h("td", {}, shown), h("td", {}, copy));
}

/**
 * @param {string} json
 * @param {unknown} value
 */
function folded(json, value) {
  const whole = h("pre", { class: "code" });
  const preview = h("summary", { class: "clipped" }, h("code", {}, `${json.slice(0, PREVIEW_CHARS)}…`));
  // A value can have a megabyte, so it is laid out only when it is asked for.
  return h("details", { ontoggle: () => write(whole, JSON.stringify(value, null, 2)) }, preview, whole);
}
