import { facts, icon, section, swatch } from "../lib/components.js";
import { fill, h, write } from "../lib/dom.js";
import { count, number, round, shortId } from "../lib/format.js";
import { href } from "../lib/routes.js";
import { errorList } from "./error-list.js";
import { liveList } from "./live-list.js";
import { ROOM_COLORS } from "./room-shapes.js";
import { tickChart } from "./tick-chart.js";
import { activity, duration, isInTrouble, npcName, occupancy, playerName, refusal } from "./labels.js";

/** @import { Vec3 } from "../lib/types.js" */
/** @import { Figure, Npc, Player, Room, Snapshot } from "./types.js" */

/**
 * A line of the panel, which is a button.
 * @typedef {object} Line
 * @property {number} key
 * @property {string} color
 * @property {string} name
 * @property {string} note
 * @property {string} [details] shown under the chosen line
 * @property {string} [why] an address that explains the note
 * @property {() => void} [press]
 * @property {() => void} [kick]
 */

/**
 * @typedef {object} Actions
 * @property {(figure: Figure) => void} choose
 * @property {(place: Vec3) => void} lookAt
 * @property {(player: Player) => void} kick
 * @property {() => void} close
 */

const MOST_ROWS = 50;
const MOST_REFUSALS = 8;

/** The side panel of a room. Its parts stay in place, and only their text changes. */
export class RoomPanel {
  #title = h("h1", { class: "clipped grow" });
  #status = h("span", { class: "badge", role: "status" });
  #notice = h("p", { class: "notice warning" });
  #noticeBox = h("div", { class: "section", hidden: true }, this.#notice);
  #map = h("span");
  #node = h("div", { hidden: true });
  #about = { players: h("span"), entry: h("span"), changes: h("span"), age: h("span") };
  #chart = tickChart();
  #errors = errorList({ showsPlace: false });
  #errorSection = section("Script errors", this.#errors.element);
  #properties = h("pre", { class: "code" });
  #propertySection = Object.assign(section("Properties", this.#properties), { hidden: true });
  #metadata = h("pre", { class: "code" });
  #metadataSection = Object.assign(section("Metadata", this.#metadata), { hidden: true });
  #players = lines("Players", "Nobody is here.");
  #npcs = lines("NPCs", "The script has spawned none.");
  #refusals = lines("Refused moves", "None so far.");
  #actions;
  element;

  /** @param {Actions} actions */
  constructor(actions) {
    this.#actions = actions;
    this.#errorSection.hidden = true;
    const back = h("a", { class: "button quiet square", href: href("rooms"), "aria-label": "All rooms" }, icon("back"));
    const about = facts([
      ["Map", this.#map],
      ["Players", this.#about.players],
      ["Joining", this.#about.entry],
      ["Added to the map", this.#about.changes],
      ["Open for", this.#about.age],
    ]);
    this.element = h(
      "aside",
      { class: "panel room-panel", "aria-label": "Room" },
      h("header", { class: "panel-header" }, back, this.#title, this.#status),
      this.#noticeBox,
      h(
        "div",
        { class: "section" },
        about,
        this.#node,
        h("button", { class: "button", onclick: actions.close }, "Close room…"),
      ),
      this.#errorSection,
      section("Tick time", this.#chart.element),
      this.#metadataSection,
      this.#propertySection,
      [this.#players, this.#refusals, this.#npcs].map((part) => part.element),
    );
  }

  /**
   * @param {Room} room
   * @param {number | null} chosen a figure's id
   * @param {string} warning empty if there is none
   */
  update(room, chosen, warning) {
    write(this.#title, (this.#title.title = room.name));
    this.setStatus(room.status === "live" ? "Live" : "Not answering");
    write(this.#notice, warning);
    this.#noticeBox.hidden = !warning;
    write(this.#about.players, occupancy(room));
    write(
      this.#about.entry,
      `${room.open ? "Open" : "Restricted"}${room.reserved > 0 ? `, ${count(room.reserved, "seat")} reserved` : ""}`,
    );
    const metadata = Object.entries(room.metadata).map(([key, value]) => `${key} = ${JSON.stringify(value)}`);
    write(this.#metadata, metadata.join("\n"));
    this.#metadataSection.hidden = metadata.length === 0;
    if (room.node && !this.#node.hasChildNodes()) {
      this.#node.hidden = false;
      fill(this.#node, facts([["Node", h("a", { href: href("nodes") }, room.node)]]));
    }
    this.#chart.update(room.tick_micros);
    const { snapshot } = room;
    if (!snapshot) return;
    if (!this.#map.hasChildNodes()) {
      fill(this.#map, snapshot.map_version === "none" ? "None" : h("a", { href: href("maps", room.map) }, room.map));
    }
    write(
      this.#about.changes,
      `${count(snapshot.totals.obstacles, "obstacle")}, ${count(snapshot.totals.links, "link")}`,
    );
    write(this.#about.age, duration(snapshot.time));
    this.#errors.update(snapshot.errors);
    this.#errorSection.hidden = snapshot.errors.length === 0;
    write(this.#properties, propertyLines(snapshot).join("\n"));
    this.#propertySection.hidden = !snapshot.properties;
    this.#listFigures(room.map, snapshot, chosen);
    this.#listRefusals(snapshot);
  }

  /** @param {"Live" | "Not answering" | "Offline"} text */
  setStatus(text) {
    write(this.#status, text);
    this.#status.className = `badge ${text === "Live" ? "good" : "warning"}`;
  }

  /**
   * @param {string} map
   * @param {Snapshot} snapshot
   * @param {number | null} chosen
   */
  #listFigures(map, snapshot, chosen) {
    const { choose, kick } = this.#actions;
    const players = snapshot.players.slice(0, MOST_ROWS).map(({ avatar, ...player }) => ({
      key: player.id,
      color: ROOM_COLORS.player,
      name: playerName({ ...player, avatar }),
      note: player.suspended ? "connection lost" : avatar ? speedOf(avatar, snapshot) : "no avatar",
      details: avatar?.id === chosen ? `participant ${player.id}\n${whereabouts(avatar, snapshot)}` : undefined,
      press: avatar ? () => choose(avatar) : undefined,
      kick: () => kick({ ...player, avatar }),
    }));
    this.#players.update(players, snapshot.totals.players);

    const urgency = (/** @type {Npc} */ npc) => (npc.id === chosen ? 2 : Number(isInTrouble(npc)));
    const npcs = snapshot.npcs.toSorted((a, b) => urgency(b) - urgency(a)).slice(0, MOST_ROWS);
    const rows = npcs
      .sort((a, b) => a.id - b.id)
      .map((npc) => ({
        key: npc.id,
        color: isInTrouble(npc) ? ROOM_COLORS.trouble : ROOM_COLORS.npc,
        name: npcName(npc),
        note: activity(npc),
        details: npc.id === chosen ? npcDetails(npc, snapshot) : undefined,
        why: npc.state === "unreachable" && npc.goal ? explanationLink(map, npc.feet, npc.goal) : undefined,
        press: () => choose(npc),
      }));
    this.#npcs.update(rows, snapshot.totals.npcs);
  }

  /** @param {Snapshot} snapshot */
  #listRefusals({ refused_moves: moves, players }) {
    const rows = moves
      .slice(-MOST_REFUSALS)
      .reverse()
      .map((move, i) => {
        const player = players.find(({ id }) => id === move.player);
        return {
          key: i,
          color: ROOM_COLORS.trouble,
          name: `${player ? playerName(player) : `Player ${shortId(move.player)}`}: ${refusal(move.reason)}`,
          note: `${move.count > 1 ? `${number(move.count)}× · ` : ""}${duration(move.seconds_ago)} ago`,
          press: () => this.#actions.lookAt(move.from),
        };
      });
    this.#refusals.update(rows, moves.length);
  }
}

/**
 * The map's path tool, between two points.
 * @param {string} map
 * @param {Vec3} start
 * @param {Vec3} goal
 */
function explanationLink(map, start, goal) {
  return `${href("maps", map)}?start=${start}&goal=${goal}`;
}

/**
 * A section of lines.
 * @param {string} title
 * @param {string} nothing what it says when it has none
 */
function lines(title, nothing) {
  const [list, tally, rest] = [h("ul"), h("span", { class: "tally" }), h("p", { class: "muted" })];
  const show = liveList(list, (line) => line.key, lineRow);
  return {
    element: h(
      "section",
      { class: "section", "aria-label": title },
      h("h2", { class: "row" }, title, tally),
      list,
      rest,
    ),
    /**
     * @param {Line[]} shown
     * @param {number} total
     */
    update(shown, total) {
      show(shown);
      write(tally, number(total));
      write(rest, total === 0 ? nothing : `and ${number(total - shown.length)} more`);
      list.hidden = total === 0;
      rest.hidden = total > 0 && total === shown.length;
    },
  };
}

/** @param {Line} line */
function lineRow(line) {
  const [dot, name, note] = [swatch(line.color), h("span", { class: "clipped" }), h("span", { class: "tally" })];
  const button = h("button", { class: "list-row", onclick: () => line.press?.() }, dot, name, note);
  const kick = line.kick && h("button", { class: "button quiet kick", onclick: () => line.kick?.() }, "Kick…");
  const details = h("pre", { class: "code" });
  const why = h("a", { class: "why small" }, "Try this path on the map, without the room's obstacles");
  return {
    element: h("li", {}, h("div", { class: "row" }, button, kick), details, why),
    /** @param {Line} latest */
    update(latest) {
      line = latest;
      dot.style.backgroundColor = line.color;
      write(name, line.name);
      write(note, line.note);
      kick?.setAttribute("aria-label", `Kick ${line.name}`);
      write(details, line.details ?? "");
      details.hidden = !line.details;
      why.hidden = !line.details || !line.why;
      why.href = line.why ?? "";
      button.ariaPressed = String(Boolean(line.details));
      button.disabled = !line.press;
    },
  };
}

/**
 * @param {Figure} figure
 * @param {Snapshot} snapshot
 */
function speedOf(figure, snapshot) {
  const speed = Math.hypot(...figure.velocity) / snapshot.units_per_meter;
  return speed < 0.05 ? "standing" : `${speed.toFixed(1)} m/s`;
}

/**
 * A point as Lua writes it, to the centimetre.
 * @param {Vec3} point
 * @param {Snapshot} snapshot
 */
function vector(point, snapshot) {
  return `{${point.map((value) => round(value, snapshot.units_per_meter < 100 ? 2 : 0)).join(", ")}}`;
}

/**
 * @param {Figure} figure
 * @param {Snapshot} snapshot
 */
function whereabouts(figure, snapshot) {
  return [`actor ${figure.id}`, `at ${vector(figure.feet, snapshot)}`, ...propertyLines(figure)].join("\n");
}

/** @param {Figure | Snapshot} holder */
function propertyLines({ properties = {} }) {
  return Object.entries(properties).map(([key, value]) => `${key} = ${value}`);
}

/**
 * @param {Npc} npc
 * @param {Snapshot} snapshot
 */
function npcDetails(npc, snapshot) {
  const goal = npc.goal && `goal ${vector(npc.goal, snapshot)}`;
  const leader = npc.following !== null && `follows actor ${npc.following}`;
  return [whereabouts(npc, snapshot), goal, leader, `archetype ${npc.archetype}`].filter(Boolean).join("\n");
}
