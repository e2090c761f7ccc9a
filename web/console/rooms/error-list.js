import { h, write } from "../lib/dom.js";
import { number } from "../lib/format.js";
import { href } from "../lib/routes.js";
import { liveList } from "./live-list.js";

/** @import { ScriptError } from "./types.js" */

const SITES = { lobby: "Lobby", room: "Room", room_start: "Failed to start: room", reload: "Edit refused" };

/**
 * Script errors with their tracebacks. An error that repeats keeps its place in the list.
 * @param {{ showsPlace: boolean }} options
 */
export function errorList({ showsPlace }) {
  const element = h("ul", { class: "script-errors" });
  const show = liveList(element, keyOf, (error) => row(error, showsPlace));
  /** @type {string[]} */
  let order = [];
  return {
    element,
    /** @param {ScriptError[]} errors */
    update(errors) {
      const sorted = errors.toSorted((a, b) => order.indexOf(keyOf(a)) - order.indexOf(keyOf(b)));
      order = sorted.map(keyOf);
      show(sorted);
    },
  };
}

/** @param {ScriptError} error */
function keyOf({ node, where, level, hook, message }) {
  // What follows the file and line may differ each time.
  return [node, where, level, hook, /^.*?:\d+:/.exec(message)?.[0] ?? message].join();
}

/**
 * @param {ScriptError} first
 * @param {boolean} showsPlace
 */
function row(first, showsPlace) {
  const place = h(first.where === "room" ? "a" : "strong", { hidden: !showsPlace });
  const [tally, message, calls] = [
    h("span", { class: "tally" }),
    h("p", { class: "message" }),
    h("pre", { class: "code" }),
  ];
  const tone = first.level === "error" ? "danger" : "warning";
  const node = first.node && h("span", { class: "badge" }, first.node);
  const head = h(
    "div",
    { class: "row" },
    place,
    node,
    h("code", { class: "clipped", title: first.hook }, first.hook),
    tally,
  );
  return {
    element: h("li", { class: `script-error ${tone}` }, head, message, calls),
    /** @param {ScriptError} error */
    update(error) {
      write(place, `${SITES[error.where]} ${error.room ?? ""}`.trim());
      if (place instanceof HTMLAnchorElement) place.href = href("rooms", error.room);
      const time = new Date(error.last_at).toLocaleTimeString(undefined, { hour12: false });
      write(tally, error.count > 1 ? `${number(error.count)}× · ${time}` : time);
      write(message, error.message);
      write(calls, error.traceback.join("\n"));
      calls.hidden = error.traceback.length === 0;
    },
  };
}
