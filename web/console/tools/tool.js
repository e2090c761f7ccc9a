/** What the tools that take two points have in common. */

/** @import { Child } from "../lib/dom.js" */
/** @import { MapInfo, Vec3 } from "../lib/types.js" */
/** @import { Shape } from "../viewer/shapes.js" */
/** @import { Pick } from "../viewer/viewer.js" */

/** @typedef {{ radius: number, height: number, climb: number, slope: number }} Size */

/**
 * @typedef {object} Question
 * @property {Vec3} from
 * @property {Vec3} to
 * @property {MapInfo} map
 * @property {string} agent the name that a script would give
 * @property {{ id: string, agent: string }} target what to ask the server about: the map, or a trial of it
 * @property {boolean} surf whether a walker on a layered grid may cross water
 * @property {number} speed in metres a second
 * @property {(points: Vec3[]) => void} show brings a place into view
 * @property {(changes: Partial<Size>) => void} tryAgent
 * @property {AbortSignal} signal
 */

/**
 * @typedef {object} Answer
 * @property {Child[]} content for the panel
 * @property {Shape[]} shapes
 * @property {number[]} [islands] to highlight
 */

/**
 * @typedef {object} Tool
 * @property {string} title
 * @property {string} key its shortcut
 * @property {[string, string]} ends the two points' labels, which in lower case are their keys in the link
 * @property {string} hint
 * @property {(pick: Pick, end: number, map: MapInfo) => Vec3} place the point that a click stands for
 * @property {(question: Question) => string} lua
 * @property {(question: Question) => Promise<Answer>} ask
 */

export {};
