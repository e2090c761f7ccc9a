import { getJson, mapPath, postJson } from "../lib/api.js";
import { copyText, facts, icon, notice, section } from "../lib/components.js";
import { fill, h } from "../lib/dom.js";
import { number, sentence } from "../lib/format.js";
import { shortcut } from "../lib/shortcuts.js";
import { BakeProgress, keepAlive } from "./previews.js";

/** @import { Page } from "../lib/routes.js" */
/** @import { MapInfo } from "../lib/types.js" */
/** @import { Viewer } from "../viewer/viewer.js" */
/** @import { Size } from "./tool.js" */

/** @type {(keyof Size)[]} in their order in the link */
const KEYS = ["radius", "height", "climb", "slope"];
const LABELS = ["Radius", "Height", "Climb", "Slope °"];

/** Bakes the map for another size of the chosen agent, and has the viewer show that navmesh. */
export class TrialPanel {
  #link;
  #signal;
  #viewer;
  #baking = new AbortController();
  #inputs = KEYS.map(() => h("input", { type: "number", min: 0, step: "any", required: true }));
  #reset = h("button", { class: "button quiet", type: "button", onclick: () => this.#set(null) }, "Reset");
  #outcome = h("div", { class: "stack trial", "aria-live": "polite" });

  /**
   * @param {Page} page
   * @param {Viewer} viewer
   */
  constructor({ link, signal }, viewer) {
    this.#link = link;
    this.#signal = signal;
    this.#viewer = viewer;
    const fields = this.#inputs.map((input, i) => h("label", { class: "field" }, LABELS[i], input));
    const buttons = h("div", { class: "row" }, h("button", { class: "button" }, "Bake"), this.#reset);
    const form = h("form", { class: "stack" }, h("div", { class: "row" }, fields), buttons);
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#set(this.#inputs.map((input) => input.valueAsNumber));
    });
    this.element = section("Try another agent size", form, this.#outcome);
    shortcut(
      { group: "Tools", keys: ["G"], label: "Try another agent size", run: () => this.#inputs[0].select() },
      signal,
    );
    viewer.on("map", () => this.#update());
    viewer.on("settings", (changes) => "agent" in changes && this.#set(null));
    this.#update();
  }

  /** @param {Partial<Size>} changes to the size that is on show */
  async tryWith(changes) {
    const baked = this.#set(this.#size().map((value, i) => changes[KEYS[i]] ?? value));
    this.#outcome.scrollIntoView({ block: "nearest" });
    await baked;
    // Go back to the query, since the user wants to see its new answer.
    if (this.#viewer.settings.trial) this.element.parentElement?.scrollIntoView();
  }

  #size() {
    const own = this.#viewer.map?.agents.find(({ name }) => name === this.#viewer.settings.agent);
    return this.#link.numbers("try", KEYS.length) ?? KEYS.map((key) => own?.[key] ?? 0);
  }

  /** @param {number[] | null} size */
  #set(size) {
    this.#link.set("try", size);
    return this.#update();
  }

  async #update() {
    this.#baking.abort();
    this.#baking = new AbortController();
    const signal = AbortSignal.any([this.#signal, this.#baking.signal]);
    const size = this.#size();
    // A layered grid has no navmesh to bake.
    this.element.hidden = this.#viewer.cells !== null;
    this.#inputs.forEach((input, i) => (input.value = String(size[i])));
    const isWanted = !this.element.hidden && this.#link.numbers("try", KEYS.length) !== null;
    this.#reset.hidden = this.#outcome.hidden = !isWanted;
    try {
      if (isWanted) return await this.#bake(size, signal);
    } catch (error) {
      if (signal.aborted) return;
      fill(this.#outcome, notice("danger", sentence(/** @type {Error} */ (error).message)));
    }
    if (this.#viewer.settings.trial) this.#viewer.set({ trial: null });
  }

  /**
   * @param {number[]} size
   * @param {AbortSignal} signal
   */
  async #bake(size, signal) {
    const { id, settings } = this.#viewer;
    const progress = new BakeProgress();
    fill(this.#outcome, progress.element);
    const trial = { map: id, agent: settings.agent, ...Object.fromEntries(KEYS.map((key, i) => [key, size[i]])) };
    // The request is never aborted, since only its answer says which bake to cancel.
    const preview = await progress.follow(await postJson("/v1/previews", trial), signal);
    /** @type {MapInfo[]} */
    const [before, after] = await Promise.all([
      getJson(`${mapPath(id ?? "")}?agent=${encodeURIComponent(settings.agent)}`, signal),
      getJson(mapPath(preview.id), signal),
    ]);
    const toml = preview.toml ?? "";
    const copy = () => copyText(toml, "Settings copied");
    /** @param {"walkable_area_m2" | "island_count"} figure */
    const change = (figure) => [before, after].map(({ navmesh }) => number(navmesh?.[figure] ?? 0)).join(" → ");
    fill(
      this.#outcome,
      facts([
        ["Walkable", `${change("walkable_area_m2")} m²`],
        ["Islands", change("island_count")],
      ]),
      h(
        "p",
        { class: "muted small" },
        `The view and paths use this size. To keep it, put this table in ${preview.settings_file}, in place of any table of the same name.`,
      ),
      h("div", { class: "code toml" }, toml),
      h("div", { class: "row" }, h("button", { class: "button", onclick: copy }, icon("copy"), "Copy the lines")),
    );
    this.#viewer.set({ trial: { id: preview.id, agent: "default" } });
    keepAlive(preview.id, signal);
  }
}
