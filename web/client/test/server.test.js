// One file, since each would start a server of its own.
import { after, describe } from "node:test";
import memberTests from "./live/members.js";
import packageTests from "./live/package.js";
import propertyTests from "./live/properties.js";
import requestTests from "./live/requests.js";
import resumeTests from "./live/resume.js";
import strictServerTests from "./live/strict-server.js";
import worldTests from "./live/world.js";
import { startServer } from "./support/server.js";

const [server, strictServer] = await Promise.all([
  startServer("transport.transform_sync.predicted_authoritative_archetypes = [7]", { stairs: true }),
  startServer(`
    transport.auth.require_auth = true
    transport.resume_grace_ms = 0
    transport.transform_sync.player_slots = 2
    transport.transform_sync.predicted_authoritative_archetypes = [0]`),
]);

describe("against the real server", () => {
  after(() => Promise.all([server.stop(), strictServer.stop()]));
  describe("logins, rooms and requests", () => requestTests(server));
  describe("resuming", () => resumeTests(server));
  describe("kicks, transfers and disconnects", () => memberTests(server));
  describe("actors and prediction", () => worldTests(server));
  describe("properties, rotation and shots", () => propertyTests(server));
  describe("with tokens required, player slots and no resuming", () => strictServerTests(strictServer));
  describe("the package", () => packageTests(server));
});
