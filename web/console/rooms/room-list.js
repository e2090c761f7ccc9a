import { getJson, poll } from "../lib/api.js";
import { errorState, loadingState, notice, state } from "../lib/components.js";
import { fill, h, write } from "../lib/dom.js";
import { count } from "../lib/format.js";
import { href } from "../lib/routes.js";
import { shortcut } from "../lib/shortcuts.js";
import { errorList } from "./error-list.js";
import { liveList } from "./live-list.js";
import { millis, occupancy } from "./labels.js";

/** @import { Page } from "../lib/routes.js" */
/** @import { ScriptError, Summary } from "./types.js" */

/** @typedef {{ rooms: Summary[], total: number, next: number | null, silent_nodes?: string[] }} Listing */

const POLL_MILLIS = 1000;

/** @param {Page} page */
export function showRoomList({ root, link, signal }) {
  const filter = h("input", {
    type: "search",
    placeholder: "Filter by name",
    "aria-label": "Filter",
    value: link.get("q"),
  });
  const summary = h("p", { class: "muted", role: "status" });
  const standIn = h("div", {}, loadingState("Loading the rooms…"));
  const body = h("tbody");
  const showRows = liveList(body, (room) => `${room.id} ${room.name} ${room.listed}`, row);
  const grid = h("table", { class: "table room-table" }, head(), body);
  const table = h("div", { class: "card", hidden: true }, grid);
  const silent = notice("warning");
  const node = link.get("node");
  const everywhere = node !== null && h("a", { class: "button", href: href("rooms") }, "Rooms of all nodes");
  const first = h("button", { class: "button", hidden: true, onclick: () => turnTo(null) }, "First page");
  const next = h("button", { class: "button", hidden: true, onclick: () => turnTo(nextAfter) }, "Next page");
  const errors = errorList({ showsPlace: true });
  const errorSection = h("section", { class: "stack", "aria-label": "Script errors", hidden: true });
  fill(errorSection, h("h2", {}, "Script errors"), errors.element);

  /** @type {number | null} */
  let nextAfter = null;
  /** @type {string | null} the placeholder's text, so that it is not built again while it is being clicked */
  let standsFor = null;
  /**
   * @param {string} key
   * @param {HTMLElement | null} element
   */
  const standBy = (key, element) => key !== standsFor && ((standsFor = key), fill(standIn, element));
  const path = () => {
    const query = new URLSearchParams({ name: filter.value.trim(), after: link.get("after") ?? "0" });
    if (node !== null) query.set("node", node);
    return `/v1/rooms?${query}`;
  };

  /** @returns {Promise<boolean>} whether the list now shows what the filter asks for */
  async function refresh() {
    const asked = path();
    try {
      const answers = await Promise.all([getJson(asked, signal), getJson("/v1/script-errors", signal)]);
      if (asked !== path()) return false;
      show(answers[0], answers[1].errors);
      return true;
    } catch (error) {
      table.hidden = true;
      standBy(String(error), errorState("The rooms could not be listed", error));
      return false;
    }
  }

  /**
   * @param {Listing} listing
   * @param {ScriptError[]} faults
   */
  function show(listing, faults) {
    const wanted = filter.value.trim();
    if (listing.rooms.length === 0 && link.get("after")) return turnTo(null);
    showRows(listing.rooms);
    write(
      summary,
      `${count(listing.total, "room")}${wanted ? " found" : " open"}${node === null ? "" : ` on ${node}`}`,
    );
    grid.classList.toggle("across-nodes", listing.silent_nodes !== undefined);
    const missing = listing.silent_nodes ?? [];
    write(silent, missing.length > 0 ? `No answer from ${missing.join(", ")}. Rooms there are not shown.` : "");
    table.hidden = listing.total === 0;
    standBy(table.hidden ? `none of ${wanted}` : "rooms", table.hidden ? emptiness(wanted) : null);
    nextAfter = listing.next;
    next.hidden = listing.next === null;
    first.hidden = !link.get("after");
    errors.update(faults);
    errorSection.hidden = faults.length === 0;
  }

  /** @param {number | null} after */
  function turnTo(after) {
    link.set("after", after);
    refresh();
  }

  filter.addEventListener("input", () => {
    link.set("q", filter.value || null);
    turnTo(null);
  });
  filter.addEventListener("keydown", async ({ key }) => {
    if (key === "Enter" && (await refresh())) body.querySelector("a")?.click();
  });
  shortcut(
    { group: "Rooms", keys: ["/"], label: "Filter, then Enter for the first room", run: () => filter.select() },
    signal,
  );
  const header = h("header", { class: "page-header" }, h("div", {}, h("h1", {}, "Rooms"), summary), filter);
  const rooms = h(
    "div",
    { class: "stack" },
    silent,
    standIn,
    table,
    h("div", { class: "row" }, first, next, everywhere),
  );
  root.append(h("div", { class: "content" }, header, h("div", { class: "room-list" }, rooms, errorSection)));
  poll(refresh, POLL_MILLIS, signal);
}

/** @param {string} wanted the filter */
function emptiness(wanted) {
  if (wanted) return state("No room matches", `No open room's name contains “${wanted}”.`);
  const play = h("a", { class: "button primary", href: "/play", target: "_blank", rel: "noopener" }, "Play the sample");
  return state("No rooms are open", "A room appears here as soon as a client enters one.", play);
}

function head() {
  const words = ["Room", "Map", "Mode"].map((title) => h("th", {}, title));
  const numbers = ["Players", "Tick time"].map((title) => h("th", { class: "number" }, title));
  return h(
    "thead",
    {},
    h("tr", {}, words, h("th", { class: "node" }, "Node"), h("th", { class: "number id" }, "Id"), numbers),
  );
}

/** @param {Summary} room */
function row({ id, name, map, mode, listed, node }) {
  const [players, tick] = [h("td", { class: "number" }), h("td", { class: "number" })];
  const title = h("a", { class: "clipped", href: href("rooms", id), title: name }, name);
  const restricted = h("span", { class: "badge", title: "Only reserved users or transfers get in" }, "restricted");
  const element = h(
    "tr",
    {},
    h("td", {}, h("div", { class: "row" }, title, !listed && h("span", { class: "badge" }, "private"), restricted)),
    h("td", { class: "clipped", title: map }, map),
    h("td", { class: "clipped muted", title: mode }, mode || "–"),
    h("td", { class: "node clipped", title: node }, node),
    h("td", { class: "number muted" }, id),
    players,
    tick,
  );
  return {
    element,
    /** @param {Summary} room */
    update(room) {
      restricted.hidden = room.open;
      write(players, occupancy(room));
      write(tick, millis(room.mean_tick_micros));
    },
  };
}
