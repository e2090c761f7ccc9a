import { notice } from "./components.js";
import { h, write } from "./dom.js";
import { sentence } from "./format.js";

/**
 * Asks before something that cannot be undone. The dialog stays open, with the cause, if the action fails.
 * @param {object} question
 * @param {string} question.title
 * @param {string} question.text what will happen
 * @param {HTMLElement[]} question.fields
 * @param {string} question.verb the text of the button that confirms
 * @param {() => Promise<unknown>} question.run
 * @param {AbortSignal} signal closes the dialog
 */
export function confirmAction({ title, text, fields, verb, run }, signal) {
  const failure = Object.assign(notice("danger"), { role: "alert", hidden: true });
  const confirm = h("button", { class: "button danger" }, verb);
  const close = () => dialog.close();

  /** @param {SubmitEvent} event */
  async function submit(event) {
    event.preventDefault();
    confirm.disabled = true;
    try {
      await run();
      close();
    } catch (error) {
      write(failure, sentence(error instanceof Error ? error.message : String(error)));
      failure.hidden = confirm.disabled = false;
    }
  }

  function remove() {
    signal.removeEventListener("abort", close);
    dialog.remove();
  }

  const buttons = h(
    "div",
    { class: "row" },
    h("button", { class: "button", type: "button", onclick: close }, "Cancel"),
    confirm,
  );
  const form = h(
    "form",
    { class: "stack", onsubmit: submit },
    h("h2", {}, title),
    h("p", { class: "muted" }, text),
    fields,
    failure,
    buttons,
  );
  /** @type {HTMLDialogElement} */
  const dialog = h("dialog", { class: "sheet confirmation", "aria-label": title, onclose: remove }, form);
  signal.addEventListener("abort", close);
  document.body.append(dialog);
  dialog.showModal();
}
