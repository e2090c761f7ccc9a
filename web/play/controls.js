/** @type {Record<string, [number, number] | undefined>} Keys are matched by their position, so that any layout works. */
const DIRECTIONS = {
  KeyW: [0, -1],
  KeyA: [-1, 0],
  KeyS: [0, 1],
  KeyD: [1, 0],
  ArrowUp: [0, -1],
  ArrowLeft: [-1, 0],
  ArrowDown: [0, 1],
  ArrowRight: [1, 0],
};

/** The keyboard and the pointer. */
export class Controls {
  /** @type {Map<string, [number, number]>} */
  #held = new Map();

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {{click(x: number, y: number): void, use(): void, hide(): void}} on A click is in the canvas's pixels.
   */
  constructor(canvas, on) {
    addEventListener("keydown", (event) => {
      if (event.ctrlKey || event.metaKey || event.altKey) return;
      const direction = DIRECTIONS[event.code];
      if (direction) {
        this.#held.set(event.code, direction);
        event.preventDefault();
      } else if (event.code === "KeyE" && !event.repeat) {
        on.use();
      }
    });
    addEventListener("keyup", (event) => this.#held.delete(event.code));
    // The release of a key goes to whichever window has the focus then.
    addEventListener("blur", () => this.#held.clear());
    document.addEventListener("visibilitychange", () => document.hidden && on.hide());
    canvas.addEventListener("pointerdown", (event) => event.button === 0 && on.click(event.offsetX, event.offsetY));
    // The second click of a double click would undo the first.
    document.getElementById("use")?.addEventListener("click", (event) => event.detail < 2 && on.use());
  }

  /** @returns {[number, number]} along x and z: of length 1, or 0 */
  get direction() {
    const held = [...this.#held.values()];
    const [x, z] = [0, 1].map((axis) => Math.sign(held.reduce((sum, direction) => sum + direction[axis], 0)));
    const length = Math.hypot(x, z) || 1;
    return [x / length, z / length];
  }
}
