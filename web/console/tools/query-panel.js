import { copyText, icon, notice, section, segmented } from "../lib/components.js";
import { fill, h, refill } from "../lib/dom.js";
import { decimalsOf, round, sentence } from "../lib/format.js";
import { shortcut } from "../lib/shortcuts.js";
import { COLORS } from "../viewer/palette.js";
import { gridPathTool } from "./grid-path-tool.js";
import { levelChoice } from "./level-choice.js";
import { parsePoint } from "./parse-point.js";
import { pathTool } from "./path-tool.js";
import { rayTool } from "./ray-tool.js";

/** @import { Page } from "../lib/routes.js" */
/** @import { Vec3 } from "../lib/types.js" */
/** @import { Shape } from "../viewer/shapes.js" */
/** @import { Pick, Viewer } from "../viewer/viewer.js" */
/** @import { Answer, Question, Size, Tool } from "./tool.js" */

/** @type {Record<string, Tool>} */
const TOOLS = { path: pathTool, ray: rayTool };
/** In metres a second, as an actor's default. */
const DEFAULT_SPEED = 3;

/** The choice of tool, its two points and its answer. The tool and the points are stored only in the page's link. */
export class QueryPanel {
  #link;
  #signal;
  #viewer;
  #tryAgent;
  #overlay;
  #asking = new AbortController();
  #tabs = segmented(
    "Tool",
    Object.entries(TOOLS).map(([name, tool]) => [name, tool.title]),
    (name) => this.#choose(name),
  );
  #trialBadge = h("span", { class: "badge warning" }, "with the trial size");
  #labels = [h("span"), h("span")];
  #inputs = [0, 1].map((end) =>
    h("input", { placeholder: "x, y, z", spellcheck: "false", onchange: () => this.#typed(end) }),
  );
  #speed = h("input", { type: "number", min: 0, step: "any", onchange: () => this.#setSpeed() });
  #speedField = h("label", { class: "row muted small walk-speed" }, "Walk at", this.#speed, "m/s");
  #surf = h("input", { type: "checkbox", onchange: () => this.#setSurf() });
  #levels = h("div", { class: "stack" });
  #gridOptions = h("div", { class: "stack" }, h("label", { class: "check" }, this.#surf, "Surf"), this.#levels);
  #answer = h("div", { class: "stack answer", "aria-live": "polite" });
  #code = h("div", { class: "code lua" });
  #copyButton = h("button", { class: "button", onclick: () => this.#copy() }, icon("copy"), "Copy as Lua");
  #lua = h(
    "div",
    { class: "stack" },
    this.#code,
    h("div", { class: "row spread" }, this.#copyButton, this.#speedField),
  );

  /**
   * @param {Page} page
   * @param {Viewer} viewer
   * @param {(changes: Partial<Size>) => void} tryAgent
   */
  constructor({ link, signal }, viewer, tryAgent) {
    this.#link = link;
    this.#signal = signal;
    this.#viewer = viewer;
    this.#tryAgent = tryAgent;
    this.#overlay = viewer.overlay();
    const fields = this.#inputs.map((input, end) => h("label", { class: "field" }, this.#labels[end], input));
    const swap = () => this.#setEnds(this.#ends().toReversed());
    const clear = () => this.#setEnds([null, null]);
    const actions = [
      h("button", { class: "button quiet", title: "Swap the points (V)", onclick: swap }, "Swap"),
      h("button", { class: "button quiet", title: "Clear the points (Esc)", onclick: clear }, "Clear"),
    ];
    const top = h("div", { class: "row query-tools" }, this.#tabs.element, actions);
    const title = h("span", { class: "row spread" }, "Query", this.#trialBadge);
    this.element = section(title, top, h("div", { class: "row" }, fields), this.#gridOptions, this.#answer, this.#lua);

    for (const [name, { key, title }] of Object.entries(TOOLS)) {
      shortcut({ group: "Tools", keys: [key], label: title, run: () => this.#choose(name) }, signal);
    }
    shortcut({ group: "Tools", keys: ["V"], label: "Swap the points", run: swap }, signal);
    shortcut({ group: "Tools", keys: ["Escape"], label: "Clear the points", run: clear }, signal);
    shortcut({ group: "Tools", keys: ["C"], label: "Copy the query as Lua", run: () => this.#copy() }, signal);
    viewer.on("pick", (pick) => this.#picked(pick));
    viewer.on("map", () => this.#update());
    viewer.on("settings", (changes) => ("agent" in changes || "trial" in changes) && this.#update());
    this.#update();
  }

  get #name() {
    return this.#link.get("tool") === "ray" ? "ray" : "path";
  }

  get #tool() {
    const { cells } = this.#viewer;
    return cells && this.#name === "path" ? gridPathTool(cells) : TOOLS[this.#name];
  }

  #ends() {
    return this.#tool.ends.map((label) => /** @type {Vec3 | null} */ (this.#link.numbers(label.toLowerCase(), 3)));
  }

  /** @param {(Vec3 | null)[]} ends */
  #setEnds(ends) {
    this.#tool.ends.forEach((label, end) => this.#link.set(label.toLowerCase(), ends[end]));
    this.#update();
  }

  /** @param {string} name */
  #choose(name) {
    this.#link.set("tool", name === "path" ? null : name);
    this.#update();
  }

  #setSurf() {
    this.#link.set("surf", this.#surf.checked ? 1 : null);
    this.#update();
  }

  #setSpeed() {
    const speed = this.#speed.valueAsNumber;
    this.#link.set("speed", speed > 0 && speed !== DEFAULT_SPEED ? speed : null);
    this.#update();
  }

  /**
   * A click sets the missing point. Once both are set, the next click starts again.
   * @param {Pick} pick
   */
  #picked(pick) {
    const { map } = this.#viewer;
    if (!map) return;
    const ends = this.#ends().every(Boolean) ? [null, null] : this.#ends();
    const end = ends.indexOf(null);
    const place = this.#tool.place(pick, end, map).map((value) => round(value, decimalsOf(map)));
    this.#setEnds(ends.with(end, /** @type {Vec3} */ (place)));
  }

  /** @param {number} end */
  #typed(end) {
    const input = this.#inputs[end];
    const point = parsePoint(input.value);
    if (point || input.value.trim() === "") {
      this.#setEnds(this.#ends().with(end, point));
    } else {
      input.setCustomValidity("Give three numbers, such as 3, 0, 12.5");
      input.reportValidity();
    }
  }

  /** @returns {Question | null} */
  #question() {
    const [from, to] = this.#ends();
    const { id, map, settings } = this.#viewer;
    if (!from || !to || !map || id === null) return null;
    const { agent, trial } = settings;
    const speed = this.#link.numbers("speed", 1)?.[0] ?? 0;
    return {
      from,
      to,
      map,
      agent,
      target: trial ?? { id, agent },
      surf: this.#link.get("surf") === "1",
      speed: speed > 0 ? speed : DEFAULT_SPEED,
      show: (points) => this.#show(points),
      tryAgent: this.#tryAgent,
      signal: AbortSignal.any([this.#signal, this.#asking.signal]),
    };
  }

  /**
   * Cuts away the roof too, or a place indoors would stay hidden.
   * @param {Vec3[]} points
   */
  #show(points) {
    const { map, space } = this.#viewer;
    if (map && space && !space.isFlat) {
      const cut = Math.max(...points.map((point) => point[space.upAxis])) + map.agent.height;
      this.#viewer.set({ cut: cut < map.extent_max[space.upAxis] ? round(cut, decimalsOf(map)) : null });
    }
    this.#viewer.fit(points);
  }

  #copy() {
    const question = this.#question();
    if (question && this.#inputs.every((input) => input.reportValidity()))
      copyText(this.#tool.lua(question), "Lua copied");
  }

  async #update() {
    this.#asking.abort();
    this.#asking = new AbortController();
    const [tool, question] = [this.#tool, this.#question()];
    this.#showInputs(question);
    this.#answer.ariaBusy = String(question !== null);
    if (!question) return this.#present({ content: [h("p", { class: "muted" }, tool.hint)], shapes: [] });
    this.#draw([]);
    const answer = await tool
      .ask(question)
      .catch((error) => ({ content: [notice("danger", sentence(error.message))], shapes: [] }));
    if (question.signal.aborted) return;
    this.#answer.ariaBusy = "false";
    this.#present(answer);
  }

  /** @param {Question | null} question */
  #showInputs(question) {
    const tool = this.#tool;
    this.#tabs.select(this.#name);
    this.#trialBadge.hidden = this.#viewer.settings.trial === null;
    this.#ends().forEach((place, end) => {
      this.#labels[end].textContent = tool.ends[end];
      this.#inputs[end].value = place?.join(", ") ?? "";
      this.#inputs[end].setCustomValidity("");
    });
    this.#showGridOptions();
    this.#lua.hidden = question === null;
    if (!question) return;
    this.#speed.value = String(question.speed);
    this.#code.textContent = tool.lua(question);
  }

  #showGridOptions() {
    const { cells } = this.#viewer;
    this.#gridOptions.hidden = !cells || this.#name !== "path";
    if (!cells) return;
    this.#surf.checked = this.#link.get("surf") === "1";
    const choices = this.#ends().map((at, end) =>
      levelChoice(cells, at, end === 1, (to) => this.#setEnds(this.#ends().with(end, to))),
    );
    refill(this.#levels, choices);
    this.#levels.hidden = !choices.some(Boolean);
  }

  /** @param {Answer} answer */
  #present({ content, shapes, islands = [] }) {
    fill(this.#answer, content);
    this.#draw(shapes);
    const highlight = [...new Set(islands)];
    if (String(highlight) !== String(this.#viewer.settings.highlight)) this.#viewer.set({ highlight });
  }

  /** @param {Shape[]} shapes */
  #draw(shapes) {
    /** @type {Shape[]} */
    const ends = this.#ends().flatMap((at, end) =>
      at
        ? [{ kind: "point", at, color: end === 0 ? COLORS.ink : COLORS.path, radius: 6, label: this.#tool.ends[end] }]
        : [],
    );
    this.#overlay.set([...shapes, ...ends]);
  }
}
