// Packs the client, installs it in a scratch project, and uses it there.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, it } from "node:test";
import { promisify } from "node:util";
import { ROOT } from "../support/server.js";

const PAGE = readFileSync(join(ROOT, "docs/reference/js-client.md"), "utf8");

export default function (server) {
  const project = mkdtempSync(join(tmpdir(), "citadel-user-"));
  const run = (command, args, cwd = project) =>
    promisify(execFile)(command, args, { cwd }).then(
      ({ stdout }) => stdout,
      (error) => assert.fail(error.message + error.stdout),
    );
  const examples = (language) =>
    [...PAGE.matchAll(/```(\w+)\n(.*?)```/gs)]
      .filter((block) => block[1] === language)
      .map((block) => block[2].replaceAll("ws://127.0.0.1:7352", server.url))
      .join("");

  before(async () => {
    await run("npm", ["pack", "--pack-destination", project], join(ROOT, "web/client"));
    const [tarball] = readdirSync(project);
    writeFileSync(join(project, "package.json"), '{"type": "module"}');
    await run("npm", ["install", "--offline", "--no-audit", `./${tarball}`]);
    symlinkSync(join(ROOT, "node_modules/ws"), join(project, "node_modules/ws"));
  });
  after(() => rmSync(project, { recursive: true }));

  it("holds the source, the types and the licence", () => {
    const files = readdirSync(join(project, "node_modules/citadel-map-client"));
    assert.deepEqual(files.sort(), ["LICENSE", "README.md", "package.json", "src", "types"]);
  });

  it("runs the manual's examples, which print what they say", async () => {
    writeFileSync(join(project, "example.js"), examples("js"));
    const expected = [...PAGE.matchAll(/\/\/ → (.*)/g)].map((match) => `${match[1]}\n`);
    assert.ok(expected.length > 0);
    assert.equal(await run(process.execPath, ["example.js"]), expected.join(""));
  });

  it("has types that strict TypeScript accepts, with no DOM, and that catch mistakes", async () => {
    const mistakes = `
      declare const made: Client;
      // @ts-expect-error
      made.on("message", () => {});
      // @ts-expect-error
      made.world.avatar?.move([1, 2], 0.1);
      // @ts-expect-error
      made.on("room", (room) => room.id);
      // @ts-expect-error
      (await made.join("a")).name;`;
    writeFileSync(join(project, "use.ts"), examples("ts") + mistakes);
    const options = ["--strict", "--noEmit", "--module", "nodenext", "--target", "es2022", "--lib", "es2022"];
    await run(join(ROOT, "node_modules/.bin/tsc"), [...options, "use.ts"]);
  });
}
