package citadel.console.api;

import static citadel.console.api.ApiLevels.YARD;
import static citadel.console.api.ApiLevels.YARD_PATH;
import static citadel.system.ApiClient.JSON;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import citadel.engine.maps.LoadedMap;
import citadel.engine.maps.MapCatalog;
import citadel.engine.metrics.Metrics;
import citadel.map.GameMap;
import citadel.map.Surfaces;
import citadel.server.config.Settings;
import citadel.server.http.HttpListener;
import citadel.server.http.Router;
import citadel.spatial.Level;
import citadel.system.ApiClient;
import citadel.system.Scripts;
import citadel.system.TestServer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class QueryRoutesTest {
    private static final String RAY = "{'query': 'raycast', 'origin': [1, 1, 1], 'displacement': [9, 0, 0]}";
    /** The HTTP name, the Lua call, the body, and the answer's key. A and B are random points. */
    private static final String SAME_QUESTIONS = """
            path | find_path(M, A, B) | 'start': A, 'goal': B | points
            path | find_path(M, A, B, {partial = true, agent = 'wide'}) | 'start': A, 'goal': B, 'partial': true, 'agent': 'wide' | points
            path | find_path(M, A, B, {costs = {Mud = false}}) | 'start': A, 'goal': B, 'costs': {'Mud': false} | points
            reachable | reachable(M, A, B, {costs = {Mud = 0.5}}) | 'start': A, 'goal': B, 'costs': {'Mud': 0.5} | reachable
            nearest_point | nearest_point(M, A, {agent = 'wide'}) | 'point': A, 'agent': 'wide' | point
            random_point | random_point(M, {near = A, radius = 0}) | 'near': A, 'radius': 0 | point
            raycast | raycast(M, A, {-9, -1, 2}) | 'origin': A, 'displacement': {'x': -9, 'y': -1, 'z': 2} | hit
            ground_height | ground_height(M, A, 0.5) | 'origin': A, 'max_distance': 0.5 | hit
            line_of_sight | line_of_sight(M, A, B) | 'start': A, 'goal': B | visible
            sphere_overlap | sphere_overlap(M, A, 0.5) | 'center': A, 'radius': 0.5 | overlaps
            sweep | sweep(M, A, {-9, 0, 0}, 0.1, 1) | 'origin': A, 'displacement': [-9, 0, 0], 'radius': 0.1, 'height': 1 | hit
            """;

    private static MapCatalog maps;

    @RegisterExtension
    final TestServer server = new TestServer().maps(maps);

    @BeforeAll
    static void load(@TempDir Path folder) throws IOException {
        maps = ApiLevels.load(folder);
    }

    @Test
    void everyQueryAnswersAsItsLuaCallDoesAloneAndInABatch(@TempDir Path folder) throws Exception {
        ApiClient api = new ApiClient(server.start());
        Random random = new Random(8);
        StringBuilder script = new StringBuilder("""
                local function show(value, reason, links)
                  for i, index in ipairs(links or {}) do links[i] = index - 1 end
                  print(citadel.json.encode({value = value, reason = reason, link_ends = links, asked = true}))
                end
                """);
        List<ObjectNode> answers = new ArrayList<>();
        ArrayNode batch = JSON.createArrayNode();
        List<String> keys = new ArrayList<>();
        for (int round = 0; round < 25; round++) {
            String a = point(random);
            String b = point(random);
            for (String question : SAME_QUESTIONS.lines().toList()) {
                String[] parts = question.split(" \\| ", -1);
                String call = parts[1].replace("A", "{" + a + "}").replace("B", "{" + b + "}");
                script.append("show(citadel.%s)\n".formatted(call.replace("(M", "(\"" + YARD + "\"")));
                String body = json("{" + parts[2].replace("A", "[" + a + "]").replace("B", "[" + b + "]") + "}");
                answers.add((ObjectNode) api.post(YARD_PATH + "/" + parts[0], body));
                batch.add(((ObjectNode) JSON.readTree(body)).put("query", parts[0]));
                keys.add(parts[3]);
            }
        }
        List<String> printed = Scripts.run(folder, script.toString(), maps, YARD, 0);
        JsonNode batched =
                api.post(YARD_PATH + "/batch", "{\"queries\": " + batch + "}").get("results");

        Comparator<JsonNode> byValue = (x, y) ->
                x.equals(y) || (x.isNumber() && y.isNumber() && Math.abs(x.asDouble() - y.asDouble()) < 1e-9) ? 0 : 1;
        for (int i = 0; i < answers.size(); i++) {
            ObjectNode answer = answers.get(i).without("micros");
            assertThat(((ObjectNode) batched.get(i)).<JsonNode>without("micros"))
                    .isEqualTo(answer);
            ObjectNode asLua = answer.deepCopy().put("asked", true).without("length");
            JsonNode value = asLua.remove(keys.get(i));
            if (!value.isNull()) {
                asLua.set("value", value);
            }
            assertThat(asLua.equals(byValue, JSON.readTree(printed.get(i))))
                    .as("%s gave %s, and Lua %s", batch.get(i), answer, printed.get(i))
                    .isTrue();
        }
        assertThat(answers.toString()).contains("link_ends", "unreachable", "start_off_mesh", "goal_off_mesh", "Mud");
    }

    @Test
    void aPathHasItsLengthAndCountsWithTheScriptsQueries() throws Exception {
        ApiClient api = new ApiClient(
                server.script("citadel.find_path('wall', {0, 0, 0}, {1, 0, 0})").start());
        String series = "citadel_queries_total{kind=\"find_path\"}";
        double byScript = server.metric(series);
        String body = json("{'start': [1, 0, 1], 'goal': [2.5, 0, 3]}");

        JsonNode path = api.post(YARD_PATH + "/path", body);
        assertThat(path.get("length").asDouble()).isCloseTo(2.5, within(1e-9));
        assertThat(path.get("micros").asLong()).isPositive();
        assertThat(api.post("/v1/maps/wall/path", body).get("reason").asText()).isEqualTo("no_navmesh");
        assertThat(api.post("/v1/maps/wall/reachable", body))
                .hasToString(json("{'reachable':false,'reason':'no_navmesh'}"));
        assertThat(byScript).isPositive();
        assertThat(server.metric(series)).isEqualTo(byScript + 2);
    }

    @Test
    void aSeedRepeatsARandomPoint() throws Exception {
        ApiClient api = new ApiClient(server.start());
        String path = YARD_PATH + "/random_point";

        assertThat(api.post(path, "{\"seed\": 7}"))
                .isEqualTo(api.post(path, "{\"seed\": 7}"))
                .isNotEqualTo(api.post(path, "{\"seed\": 8}"));
        assertThat(api.post(path, "{}")).isNotEqualTo(api.post(path, "{}"));
        assertThat(api.send("POST", path, "").statusCode()).isEqualTo(200);
        assertThat(api.send("POST", path, "\uFEFF{}\r\n").statusCode()).isEqualTo(200);
    }

    @Test
    void badInputIsRefusedWithItsCause() throws Exception {
        ApiClient api = new ApiClient(server.start());
        String cases = """
                path | {ENDS, 'partal': true} | unknown field 'partal'; the fields are start, goal, partial
                path | {'start': [1, 0, 1]} | goal is missing, but must be a vector of three numbers, such as [1, 0, 2]
                path | {'start': [1, 0], 'goal': [1, 0, 1]} | start is a list of 2
                path | {'start': [1, '0', 1]} | start[1] is the text "0", but must be a number
                path | {'start': [1, 0, 1e999]} | start[2] is Infinity, but must be a number within 1e18 of 0
                path | {'start': [NaN, 0, 1]} | line 1, column 15: the JSON cannot be read (NaN
                path | {ENDS, 'start': [0, 0, 0]} | is given twice
                path | {ENDS} {} | more text follows
                path | {ENDS | cut short
                path | [] | the body is a list of 0, but must be keys with values
                path | {'start': [[[[[[[[[1]]]]]]]]]} | nested more than 8 deep
                path | {ENDS, 'partial': 1} | partial is 1, but must be true or false
                path | {ENDS, 'agent': 'tall'} | no agent 'tall'; it has default, wide
                path | {ENDS, 'costs': {'Lava': 2}} | no surface 'Lava'; it has
                path | {ENDS, 'costs': {'Mud': 1e999}} | Mud must be a number from 0.0001 to 10000, or false
                path | {ENDS, 'costs': [1]} | costs is a list of 1, but must be an object
                path?agent=wide | {ENDS} | unknown parameter 'agent'
                random_point | {'radius': 1} | near is missing, but must be a vector
                random_point | {'near': [1, 0, 1], 'radius': -1} | radius must be a number that is not negative
                random_point | {'seed': 1.5} | seed is 1.5, but must be a whole number
                sphere_overlap | {'center': [1, 0, 1], 'radius': -1} | radius must not be negative
                batch | {'queries': 1} | queries is 1, but must be a list
                """;
        for (String line : cases.lines().toList()) {
            String[] parts = line.split(" \\| ", -1);
            String body = json(parts[1].replace("ENDS", "'start': [1, 0, 1], 'goal': [2, 0, 2]"));
            assertThat(api.error(400, "POST", YARD_PATH + "/" + parts[0], body))
                    .contains(parts[2])
                    .doesNotContain("Feature", "Source:");
        }
        assertThat(api.error(404, "POST", "/v1/maps/nowhere/path", "{}")).contains("unknown map 'nowhere'");
        assertThat(api.error(413, "POST", YARD_PATH + "/path", " ".repeat(70_000)))
                .contains("65536");
    }

    @Test
    void aBatchKeepsItsGoodQueriesAndHasALimitOfSize() throws Exception {
        ApiClient api = new ApiClient(server.start());
        String path = YARD_PATH + "/batch";

        JsonNode results = JSON.readTree(
                        api.send("POST", path, batch(List.of("7", "{'query': 'fly'}", "{'query': 'sweep'}", RAY)))
                                .body())
                .get("results");
        assertThat(results.findValuesAsText("error")).hasSize(3);
        assertThat(results.at("/3/hit/distance").asDouble()).isEqualTo(3);
        assertThat(api.error(400, "POST", path, batch(Collections.nCopies(10_001, RAY))))
                .contains("at most 10000");
        assertThat(api.error(413, "POST", path, " ".repeat((2 << 20) + 1))).contains("2097152");
    }

    @Test
    void aBatchThatRunsOutOfTimeSaysWhereToGoOn() throws Exception {
        AtomicLong now = new AtomicLong();
        JsonNode answer = askRays(maps.find(YARD), 30, () -> now.addAndGet(100_000_000));

        int completed = answer.get("completed").asInt();
        assertThat(completed).isBetween(1, 20);
        assertThat(answer.findValues("hit")).hasSize(completed);
        assertThat(answer.findValuesAsText("error"))
                .hasSize(30 - completed)
                .allMatch(error -> error.contains("limit of time"));
    }

    @Test
    void aBatchStopsAtSixteenMebibytesOfAnswers() throws Exception {
        GameMap yard = maps.find(YARD).level().map();
        char[] ids = new char[yard.collision().triangleCount()];
        Arrays.fill(ids, (char) 1);
        Level wordy = Level.withoutNavigation(yard.withSurfaces(new Surfaces(List.of("x".repeat(1 << 20)), ids)));

        JsonNode answer = askRays(new LoadedMap(YARD, wordy), 30, () -> 0);
        assertThat(answer.get("completed").asInt()).isEqualTo(16);
        assertThat(answer.at("/results/16/error").asText()).contains("limit of answer size");
    }

    private static JsonNode askRays(LoadedMap map, int count, LongSupplier nanoTime) throws Exception {
        ServedMaps served = new ServedMaps(MapCatalog.of(map), id -> null, id -> null);
        Router router = new Router();
        Metrics metrics = new Metrics();
        new QueryRoutes(served, metrics, nanoTime).addTo(router);
        try (HttpListener listener =
                new HttpListener(Settings.parse("http.bind = '127.0.0.1:0'").http(), null, router, metrics)) {
            return new ApiClient(listener.address().getPort())
                    .post(YARD_PATH + "/batch", batch(Collections.nCopies(count, RAY)));
        }
    }

    private static String point(Random random) {
        int[] places = {1, 3, 6, 10, 16, 22, 31};
        return places[random.nextInt(places.length)] + ", " + random.nextInt(8) / 8.0 + ", " + (1 + random.nextInt(8));
    }

    private static String batch(List<String> queries) {
        return json("{'queries': " + queries + "}");
    }

    private static String json(String singleQuoted) {
        return singleQuoted.replace('\'', '"');
    }
}
