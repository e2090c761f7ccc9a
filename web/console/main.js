import { getJson } from "./lib/api.js";
import { catalog } from "./lib/catalog.js";
import { copyText, errorState, iconButton, state } from "./lib/components.js";
import { byId, h } from "./lib/dom.js";
import { href, LinkState, parseRoute } from "./lib/routes.js";
import { listenForShortcuts, shortcut, showShortcuts } from "./lib/shortcuts.js";
import { showCatalog } from "./maps/catalog-page.js";
import { showMap } from "./maps/map-page.js";
import { showNodes } from "./nodes/node-list.js";
import { showRooms } from "./rooms/index.js";
import { showStorage } from "./storage/storage-page.js";
import { installTools } from "./tools/index.js";

/** @import { Page } from "./lib/routes.js" */

const TITLES = new Map([
  ["rooms", "Rooms"],
  ["nodes", "Nodes"],
  ["storage", "Storage"],
]);

let leave = new AbortController();
/** @type {LinkState | undefined} */
let link;

function openPage() {
  leave.abort();
  leave = new AbortController();
  const { section, name, query } = parseRoute(location.hash);
  link = new LinkState(href(section, name), query, leave.signal);
  const root = h("div", { class: "page" });
  byId("page").replaceChildren(root);
  byId("page").focus();
  for (const tab of document.querySelectorAll("[data-section]")) {
    tab.ariaCurrent = tab.getAttribute("data-section") === section ? "page" : null;
  }
  document.title = `${name ?? TITLES.get(section) ?? "Maps"} · Citadel`;
  try {
    pageFor(section, name)({ root, name, link, signal: leave.signal });
  } catch (error) {
    root.replaceChildren(errorState("This page could not be shown", error));
    reportError(error);
  }
}

/**
 * @param {string} section
 * @param {string | null} name
 * @returns {(page: Page) => void}
 */
function pageFor(section, name) {
  if (section === "maps") return name === null ? showCatalog : showMap;
  if (section === "rooms") return showRooms;
  if (section === "nodes" && name === null) return showNodes;
  if (section === "storage" && name === null) return showStorage;
  const back = h("a", { class: "button", href: href("maps") }, "All maps");
  return (page) => page.root.append(state("No such page", "The address names nothing in the console.", back));
}

function copyLink() {
  link?.flush();
  copyText(location.href, "Link copied");
}

/** @param {Error | null} failure */
async function showConnection(failure) {
  const [offline, server] = [byId("offline"), byId("server")];
  offline.hidden = failure === null;
  offline.textContent = failure && `${failure.message} The page may be out of date, and will catch up by itself.`;
  server.classList.toggle("online", failure === null);
  server.textContent = failure ? "Offline" : "Connected";
  if (failure) return;
  const about = await getJson("/v1/server").catch(() => null);
  if (about && offline.hidden) server.textContent = `${about.node_id} · ${about.version}`;
}

byId("actions").append(
  iconButton("link", "Copy a link to this view", copyLink),
  iconButton("keyboard", "Keyboard shortcuts (?)", showShortcuts),
);
listenForShortcuts();
shortcut({ group: "Console", keys: ["?"], label: "This sheet", run: showShortcuts });
shortcut({ group: "Console", keys: ["Shift+M"], label: "Maps", run: () => location.assign(href("maps")) });
shortcut({ group: "Console", keys: ["Shift+R"], label: "Rooms", run: () => location.assign(href("rooms")) });
shortcut({ group: "Console", keys: ["Shift+N"], label: "Nodes", run: () => location.assign(href("nodes")) });
shortcut({ group: "Console", keys: ["Shift+K"], label: "Storage", run: () => location.assign(href("storage")) });
shortcut({ group: "Console", keys: ["Shift+L"], label: "Copy a link to this view", run: copyLink });
catalog.on("connection", showConnection);
catalog.start();
installTools();
addEventListener("hashchange", openPage);
openPage();
