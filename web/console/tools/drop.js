import { request } from "../lib/api.js";
import { notice } from "../lib/components.js";
import { byId, fill, h } from "../lib/dom.js";
import { href } from "../lib/routes.js";
import { shortcut } from "../lib/shortcuts.js";
import { BakeProgress } from "./previews.js";

/**
 * The server's limit, minus the overhead of the form. Checked here too, since a browser hides the answer to a refused
 * upload.
 */
const MAX_BYTES = 64 * 2 ** 20 - 2 ** 16;
const COMPANIONS =
  "Bring along what it needs, such as a .tsx, a .vxmat.meta or its .toml. Nothing is saved on the server.";

/** Lets a level be dropped on any page, or chosen with a button, and opens its preview. */
export function acceptLevelFiles() {
  const chooser = h("input", { type: "file", multiple: true, hidden: true });
  chooser.addEventListener("change", () => {
    preview([...(chooser.files ?? [])], false);
    chooser.value = "";
  });
  const choose = () => chooser.click();
  const title = "Choose a level file, or drop one anywhere (O)";
  byId("actions").prepend(h("button", { class: "button", title, onclick: choose }, "Preview a file"), chooser);
  shortcut({ group: "Console", keys: ["O"], label: "Preview a level file", run: choose });

  const message = h("div", {}, h("h2", {}, "Drop a level to preview it"), h("p", { class: "muted" }, COMPANIONS));
  const veil = h("div", { class: "drop-veil", hidden: true }, message);
  document.body.append(veil);
  /** @param {DragEvent} event */
  const hasFiles = (event) => event.dataTransfer?.types.includes("Files");
  addEventListener("dragover", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    veil.hidden = false;
  });
  veil.addEventListener("dragleave", () => (veil.hidden = true));
  addEventListener("drop", (event) => {
    veil.hidden = true;
    if (!event.dataTransfer || !hasFiles(event)) return;
    event.preventDefault();
    const hasFolder = [...event.dataTransfer.items].some((item) => item.webkitGetAsEntry()?.isDirectory);
    preview([...event.dataTransfer.files], hasFolder);
  });
}

/** @type {HTMLDialogElement | undefined} */
let latest;

/**
 * @param {File[]} files
 * @param {boolean} hasFolder
 */
async function preview(files, hasFolder) {
  if (files.length === 0) return;
  latest?.close();
  const closing = new AbortController();
  const progress = new BakeProgress();
  const [title, body] = [h("h2", {}, "Making a preview"), h("div", {}, progress.element)];
  const close = h("button", { class: "button", onclick: () => dialog.close() }, "Cancel");
  const names = h("p", { class: "muted clipped" }, files.map((file) => file.name).join(", "));
  /** @type {HTMLDialogElement} */
  const dialog = h("dialog", { class: "sheet drop-sheet", "aria-label": "Preview" }, title, names, body, close);
  dialog.addEventListener("close", () => {
    closing.abort();
    dialog.remove();
  });
  latest = document.body.appendChild(dialog);
  dialog.showModal();
  try {
    if (hasFolder) throw new Error("That is a folder. Open it, and drop the level with the files that it needs.");
    const { id } = await progress.follow(await upload(files, closing.signal), closing.signal);
    dialog.close();
    location.assign(href("maps", id));
  } catch (error) {
    title.textContent = "This cannot be previewed";
    close.textContent = "Close";
    fill(body, Object.assign(notice("danger", /** @type {Error} */ (error).message), { role: "alert" }));
  }
}

/**
 * @param {File[]} files
 * @param {AbortSignal} signal
 */
async function upload(files, signal) {
  if (files.reduce((bytes, file) => bytes + file.size, 0) > MAX_BYTES) {
    throw new Error("A preview takes up to 64 MiB. Leave out the textures, or put the level in the maps folder.");
  }
  const body = new FormData();
  for (const file of files) body.append("file", file, encodeURIComponent(file.name));
  return (await request("/v1/previews/files", { method: "POST", body, signal })).json();
}
