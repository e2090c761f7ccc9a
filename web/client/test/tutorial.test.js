import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { it } from "node:test";
import { ROOT } from "./support/server.js";

const EXTRACTION = ["main", "backend", "raid", "stash"].map((name) => `game/${name}.lua`);
const SOURCES = {
  "sample-game.md": ["web/play/main.js", "web/play/walker.js", "game/main.lua", "game/guards.lua", "game/lifts.lua"],
  "backend.md": [...EXTRACTION, "citadel.toml", "bots.js", "tests/raid.lua"].map(
    (file) => `examples/extraction/${file}`,
  ),
};

const unindented = (file) => readFileSync(join(ROOT, file), "utf8").replace(/^ +/gm, "");

for (const [page, sources] of Object.entries(SOURCES)) {
  it(`${page} quotes code that tests run`, () => {
    const quotes = [...unindented(`docs/guide/${page}`).matchAll(/```\w+\n(.*?)\n```/gs)];
    assert.ok(quotes.length > 0);
    for (const [, quote] of quotes) assert.ok(sources.map(unindented).join("").includes(quote), quote);
  });
}
