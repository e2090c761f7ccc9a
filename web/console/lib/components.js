import { byId, h } from "./dom.js";
import { sentence } from "./format.js";

/** @import { Child } from "./dom.js" */

const SVG = "http://www.w3.org/2000/svg";
const TOAST_MILLIS = 2500;

/** Strokes on a grid of 16 by 16. */
const ICONS = {
  back: "M10 3 5 8l5 5",
  close: "M4 4l8 8M12 4l-8 8",
  copy: "M6 6h7.5v7.5H6zM10 3.5v-1H2.5V10h1",
  fit: "M2 6V2h4M10 2h4v4M14 10v4h-4M6 14H2v-4",
  keyboard: "M1.5 4h13v8.5h-13zM4.5 7h0M7 7h0M9.3 7h0M11.7 7h0M5 10h6",
  layers: "M8 2l6 3.3-6 3.3-6-3.3zM2 8.2l6 3.3 6-3.3M2 11l6 3.3 6-3.3",
  link: "M6.5 9.5l3-3M7 4.5l1.2-1.2a3.1 3.1 0 0 1 4.5 4.5L11.5 9M9 11.5l-1.2 1.2a3.1 3.1 0 0 1-4.5-4.5L4.5 7",
  warning: "M8 2l6.5 11.5h-13zM8 6.5v3M8 11.5h0",
};

/** @param {keyof typeof ICONS} name */
export function icon(name) {
  const svg = document.createElementNS(SVG, "svg");
  svg.setAttribute("viewBox", "0 0 16 16");
  svg.setAttribute("class", "icon");
  svg.ariaHidden = "true";
  svg.appendChild(document.createElementNS(SVG, "path")).setAttribute("d", ICONS[name]);
  return svg;
}

/**
 * @param {keyof typeof ICONS} name
 * @param {string} label
 * @param {() => unknown} onclick
 */
export function iconButton(name, label, onclick) {
  return h("button", { class: "button quiet square", title: label, "aria-label": label, onclick }, icon(name));
}

/**
 * Buttons of which one is pressed. `select` changes which, without calling `onchange`.
 * @template {string} Value
 * @param {string} label
 * @param {[Value, string][]} choices each value and its text
 * @param {(value: Value) => unknown} onchange
 */
export function segmented(label, choices, onchange) {
  /** @param {Value | null} chosen */
  const select = (chosen) => buttons.forEach((button) => (button.ariaPressed = String(button.value === chosen)));
  /** @param {Value} value */
  const choose = (value) => {
    select(value);
    onchange(value);
  };
  const buttons = choices.map(([value, text]) =>
    h("button", { value, "aria-pressed": false, onclick: () => choose(value) }, text),
  );
  return { element: h("div", { class: "segmented", role: "group", "aria-label": label }, buttons), select };
}

/**
 * A titled part of a side panel.
 * @param {Child} title
 * @param {...(Child | Child[])} children
 */
export function section(title, ...children) {
  return h("section", { class: "section" }, h("h2", {}, title), ...children);
}

/**
 * Names on the left and values on the right.
 * @param {[Child, Child][]} rows
 */
export function facts(rows) {
  return h("dl", { class: "facts" }, ...rows.map(([name, value]) => [h("dt", {}, name), h("dd", {}, value)]));
}

/** @param {string} color any CSS colour */
export function swatch(color) {
  const element = h("span", { class: "swatch" });
  element.style.backgroundColor = color;
  return element;
}

/**
 * @param {"info" | "good" | "warning" | "danger"} tone
 * @param {...(Child | Child[])} children
 */
export function notice(tone, ...children) {
  return h("div", { class: `notice ${tone}` }, ...children);
}

/**
 * @param {string} title
 * @param {string} tone
 * @param {[Node, string][]} rows what has a problem, and the problem
 */
export function problemList(title, tone, rows) {
  if (rows.length === 0) return null;
  const items = rows.map(([subject, text]) => h("li", {}, h("strong", {}, subject), h("span", {}, sentence(text))));
  const heading = h("h2", { class: "row" }, title, h("span", { class: `badge ${tone}` }, rows.length));
  return h("section", { class: "stack", "aria-label": title }, heading, h("ul", { class: "card problems" }, items));
}

/**
 * A placeholder that says why there is no content.
 * @param {string} title
 * @param {Child} [text]
 * @param {...Child} actions
 */
export function state(title, text, ...actions) {
  const row = actions.some(Boolean) && h("div", { class: "row" }, actions);
  return h("div", { class: "state" }, h("h2", {}, title), h("p", {}, text), row);
}

/** @param {string} text */
export function loadingState(text) {
  return h("div", { class: "state", role: "status" }, h("span", { class: "spinner" }), h("p", {}, text));
}

/**
 * @param {string} title
 * @param {unknown} error
 * @param {() => unknown} [retry]
 */
export function errorState(title, error, retry) {
  const again = retry && h("button", { class: "button", onclick: retry }, "Try again");
  const element = state(title, sentence(error instanceof Error ? error.message : String(error)), again);
  element.role = "alert";
  element.prepend(icon("warning"));
  return element;
}

/** @type {ReturnType<typeof setTimeout> | undefined} */
let toastTimer;

/** @param {string} text shown for a moment at the foot of the window */
export function toast(text) {
  byId("toast").textContent = text;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => byId("toast").replaceChildren(), TOAST_MILLIS);
}

/**
 * @param {string} text
 * @param {string} [confirmation]
 */
export async function copyText(text, confirmation = "Copied") {
  try {
    await navigator.clipboard.writeText(text);
    toast(confirmation);
  } catch {
    // Browsers have no clipboard API on plain HTTP from another machine.
    prompt("Copy this text:", text);
  }
}
