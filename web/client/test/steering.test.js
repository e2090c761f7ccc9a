import { after, describe } from "node:test";
import accuracyTests from "./live/accuracy.js";
import obstacleTests from "./live/obstacles.js";
import steeringTests from "./live/steering.js";
import { FILES } from "./support/course.js";
import { startServer } from "./support/server.js";

const server = await startServer("", { stairs: true, files: FILES });

describe("a steered avatar", () => {
  after(() => server.stop());
  describe("on a fast link", { concurrency: 4 }, () => steeringTests(server));
  describe("among obstacles", () => obstacleTests(server));
  describe("with 150 ms of delay each way, and jitter", { concurrency: 3 }, () => accuracyTests(server));
});
