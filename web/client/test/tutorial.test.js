import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { it } from "node:test";
import { ROOT } from "./support/server.js";

const SOURCES = {
  js: ["web/play/main.js", "web/play/walker.js"],
  lua: ["game/main.lua", "game/guards.lua", "game/lifts.lua"],
};

const unindented = (file) => readFileSync(join(ROOT, file), "utf8").replace(/^ +/gm, "");

it("the tutorial quotes the code that the sample's tests run", () => {
  const quotes = [...unindented("docs/guide/sample-game.md").matchAll(/```(\w+)\n(.*?)```/gs)];
  assert.ok(quotes.length > 0);
  for (const [, language, quote] of quotes) {
    assert.ok(SOURCES[language].map(unindented).join("").includes(quote), quote);
  }
});
