/** @typedef {Node | string | number | null | undefined | false} Child */

/**
 * Makes an element. Strings become text, never markup, and null, undefined and false are left out.
 *
 * @example h("button", { class: "button primary", disabled: busy, onclick: run }, "Bake ", name)
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>} [attributes]
 *   A function under `onNAME` listens for that event. `style` is forbidden by the page's policy: set `element.style`.
 * @param {...(Child | Child[])} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice("on".length), value);
    else if (typeof value === "boolean" && !name.startsWith("aria-")) element.toggleAttribute(name, value);
    else if (value !== null && value !== undefined) element.setAttribute(name, String(value));
  }
  return fill(element, ...children);
}

/**
 * Replaces an element's children, which are given as for {@link h}.
 * @template {Element} Parent
 * @param {Parent} parent
 * @param {...(Child | Child[])} children
 */
export function fill(parent, ...children) {
  parent.replaceChildren();
  for (const child of children.flat()) {
    if (child !== null && child !== undefined && child !== false) {
      parent.append(child instanceof Node ? child : String(child));
    }
  }
  return parent;
}

/**
 * Sets an element's text if it has changed.
 * @param {Element} element
 * @param {string} text
 */
export function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * Fills an element again, and moves the keyboard's focus to the new child with the old one's `data-key`.
 * @param {Element} parent
 * @param {...(Child | Child[])} children
 */
export function refill(parent, ...children) {
  const key = parent.contains(document.activeElement) ? document.activeElement?.getAttribute("data-key") : null;
  fill(parent, ...children);
  const heir = key && parent.querySelector(`[data-key="${CSS.escape(key)}"]`);
  if (heir instanceof HTMLElement) heir.focus({ preventScroll: true });
}

/**
 * Makes buttons and links take the focus when they are clicked, and not when they are pressed. A field that loses the
 * focus commits its text, and the layout that follows could move the button away before the release.
 * @param {HTMLElement} parent
 */
export function focusOnClick(parent) {
  /** @type {(event: MouseEvent) => HTMLElement | null} */
  const control = ({ target }) => (target instanceof Element ? target.closest("button, a") : null);
  const isTyping = () => document.activeElement instanceof HTMLInputElement;
  parent.addEventListener("mousedown", (event) => isTyping() && control(event) && event.preventDefault());
  // Enter in a form also fires a click, whose count is 0.
  parent.addEventListener("click", (event) => event.detail > 0 && control(event)?.focus({ preventScroll: true }), {
    capture: true,
  });
}

/** @param {string} id of an element in index.html */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}
