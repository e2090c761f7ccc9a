/** Keys are matched by their position, so that any layout works. */
const KEYS = {
  forward: ["KeyW", "ArrowUp"],
  back: ["KeyS", "ArrowDown"],
  left: ["KeyA"],
  right: ["KeyD"],
  turnLeft: ["ArrowLeft"],
  turnRight: ["ArrowRight"],
  up: ["Space"],
  down: ["KeyC"],
};
const RADIANS_PER_PIXEL = 0.003;
const ZOOM_PER_PIXEL = 0.001;

/**
 * What the keys ask for. Each number is -1, 0 or 1.
 *
 * @typedef {{right: number, forward: number, up: number, turn: number}} Input
 */

/**
 * @typedef {object} Actions
 * @property {(x: number, y: number) => void} click on a flat map, in the canvas's pixels
 * @property {(right: number, down: number) => void} look in radians
 * @property {(factor: number) => void} zoom
 * @property {() => void} shoot
 * @property {() => void} use
 * @property {() => void} hide
 */

/** The keyboard and the pointer. */
export class Controls {
  #isFlat;
  /** @type {Set<string>} */
  #held = new Set();
  /** @type {Set<string>} Pressed since the last reading. A tap counts even if it ends between two frames. */
  #pressed = new Set();

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {boolean} isFlat
   * @param {AbortSignal} signal removes the listeners
   * @param {Actions} on
   */
  constructor(canvas, isFlat, signal, on) {
    this.#isFlat = isFlat;
    const until = { signal };
    const press = (/** @type {KeyboardEvent} */ event) => {
      if (event.ctrlKey || event.metaKey || event.altKey || event.target instanceof HTMLSelectElement) return;
      if (Object.values(KEYS).flat().includes(event.code)) {
        this.#held.add(event.code);
        this.#pressed.add(event.code);
        event.preventDefault();
      }
      if (event.code === "KeyE" && !event.repeat) on.use();
      if (event.code === "KeyF" && !event.repeat && !isFlat) on.shoot();
    };
    addEventListener("keydown", press, until);
    addEventListener("keyup", (event) => this.#held.delete(event.code), until);
    // The release of a key goes to whichever window has the focus then.
    addEventListener("blur", () => this.#held.clear(), until);
    document.addEventListener("visibilitychange", () => document.hidden && on.hide(), until);
    // The second click of a double click would undo the first.
    document.getElementById("use")?.addEventListener("click", (event) => event.detail < 2 && on.use(), until);
    if (isFlat) {
      canvas.addEventListener("pointerdown", ({ button, offsetX: x, offsetY: y }) => !button && on.click(x, y), until);
    } else {
      aimWithPointer(canvas, on, until);
    }
  }

  /** @returns {Input} */
  read() {
    const isDown = (/** @type {string[]} */ codes) =>
      Number(codes.some((code) => this.#held.has(code) || this.#pressed.has(code)));
    const [right, turn] = [isDown(KEYS.right) - isDown(KEYS.left), isDown(KEYS.turnRight) - isDown(KEYS.turnLeft)];
    const [forward, up] = [isDown(KEYS.forward) - isDown(KEYS.back), isDown(KEYS.up) - isDown(KEYS.down)];
    this.#pressed.clear();
    return this.#isFlat ? { right: Math.sign(right + turn), forward, up: 0, turn: 0 } : { right, forward, up, turn };
  }
}

/**
 * A click captures the mouse, which then looks around and shoots. Dragging looks around without that.
 *
 * @param {HTMLCanvasElement} canvas
 * @param {Actions} on
 * @param {AddEventListenerOptions} until
 */
function aimWithPointer(canvas, on, until) {
  const isCaptured = () => document.pointerLockElement === canvas;
  const press = (/** @type {PointerEvent} */ event) => {
    if (event.button !== 0) return;
    if (isCaptured()) on.shoot();
    // A browser refuses for a moment after Esc has freed the mouse. The next click asks again.
    else if (event.pointerType === "mouse") canvas.requestPointerLock()?.catch(() => {});
  };
  const move = (/** @type {PointerEvent} */ { buttons, movementX, movementY }) => {
    if (isCaptured() || buttons) on.look(movementX * RADIANS_PER_PIXEL, movementY * RADIANS_PER_PIXEL);
  };
  const zoom = (/** @type {WheelEvent} */ { deltaY }) => on.zoom(Math.exp(deltaY * ZOOM_PER_PIXEL));
  document.addEventListener("pointerlockchange", () => document.body.classList.toggle("captured", isCaptured()), until);
  canvas.addEventListener("pointerdown", press, until);
  canvas.addEventListener("pointermove", move, until);
  canvas.addEventListener("wheel", zoom, { ...until, passive: true });
}
