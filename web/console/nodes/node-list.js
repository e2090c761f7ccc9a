import { getJson, poll } from "../lib/api.js";
import { describeMismatch } from "../lib/cluster.js";
import { errorState, loadingState, notice, problemList } from "../lib/components.js";
import { fill, h, write } from "../lib/dom.js";
import { count, number } from "../lib/format.js";
import { href } from "../lib/routes.js";
import { liveList } from "../rooms/live-list.js";

/** @import { Cluster, ClusterNode } from "../lib/cluster.js" */
/** @import { Page } from "../lib/routes.js" */

const POLL_MILLIS = 1000;
const TONES = { ready: "good", draining: "warning", claiming: "warning", silent: "danger", cut_off: "danger" };
const ALONE = "This server runs alone. To spread rooms over several, set cluster.redis_url on each.";

/** @param {Page} page */
export function showNodes({ root, signal }) {
  const summary = h("p", { class: "muted", role: "status" });
  const standIn = h("div", {}, loadingState("Loading the nodes…"));
  const [alone, lapsed] = [notice("info", ALONE), notice("danger")];
  const body = h("tbody");
  const showRows = liveList(body, (node) => node.id, row);
  const table = h("div", { class: "card node-table" }, h("table", { class: "table" }, head(), body));
  const mismatches = h("div");
  const content = h("div", { class: "room-list", hidden: true }, alone, lapsed, table, mismatches);
  let shownMismatches = "";

  /** @param {Cluster} cluster */
  function show({ name, node, nodes, map_mismatches: differing }) {
    const sum = (/** @type {"rooms" | "players"} */ key) => nodes.reduce((total, each) => total + each[key], 0);
    const figures = [count(nodes.length, "node"), count(sum("rooms"), "room"), count(sum("players"), "player")];
    write(summary, `${name === null ? "" : `${name}: `}${figures.join(", ")}`);
    alone.hidden = name !== null;
    lapsed.hidden = nodes.find((each) => each.id === node)?.lease_held !== false;
    write(
      lapsed,
      `${node} holds no lease from Redis. Its rooms play on, but it admits nobody, and this list may be old.`,
    );
    showRows(nodes.map((each) => ({ ...each, answers: name !== null && each.id === node })));
    if (shownMismatches === JSON.stringify(differing)) return;
    shownMismatches = JSON.stringify(differing);
    /** @type {[Node, string][]} */
    const rows = differing.map((each) => [h("a", { href: href("maps", each.map) }, each.map), describeMismatch(each)]);
    fill(mismatches, problemList("Maps that differ", "warning", rows));
  }

  async function refresh() {
    try {
      show(await getJson("/v1/cluster", signal));
      fill(standIn);
    } catch (error) {
      fill(standIn, errorState("The nodes could not be listed", error));
    }
    content.hidden = standIn.hasChildNodes();
  }

  const header = h("header", { class: "page-header" }, h("div", {}, h("h1", {}, "Nodes"), summary));
  root.append(h("div", { class: "content" }, header, standIn, content));
  poll(refresh, POLL_MILLIS, signal);
}

function head() {
  const words = ["Node", "State", "Lease", "Version", "Public address"].map((title) => h("th", {}, title));
  const numbers = ["Rooms", "Players", "Connections"].map((title) => h("th", { class: "number" }, title));
  return h("thead", {}, h("tr", {}, words, numbers));
}

/** @param {ClusterNode & { answers: boolean }} node */
function row({ id }) {
  const here = h("span", { class: "badge", title: "The node that gave this list" }, "this one");
  const [state, version, address] = [h("span"), h("td"), h("td", { class: "muted" })];
  const [lease, full] = [h("td"), h("span", { class: "badge warning" }, "full")];
  const [rooms, players, connections] = [1, 2, 3].map(() => h("td", { class: "number" }));
  const title = h("a", { href: `${href("rooms")}?${new URLSearchParams({ node: id })}`, title: "Its rooms" }, id);
  const name = h("td", {}, h("div", { class: "row" }, title, here));
  return {
    element: h(
      "tr",
      {},
      name,
      h("td", {}, h("div", { class: "row" }, state, full)),
      lease,
      version,
      address,
      rooms,
      players,
      connections,
    ),
    /** @param {ClusterNode & { answers: boolean }} node */
    update(node) {
      here.hidden = !node.answers;
      state.className = `badge ${TONES[node.state]}`;
      write(state, node.state);
      write(version, node.version);
      write(address, node.public_url ?? "–");
      write(lease, node.lease_held === null ? "–" : node.lease_held ? "held" : "not held");
      full.hidden = !node.full;
      write(connections, node.connections === null ? "–" : number(node.connections));
      write(rooms, number(node.rooms));
      write(players, number(node.players));
    },
  };
}
