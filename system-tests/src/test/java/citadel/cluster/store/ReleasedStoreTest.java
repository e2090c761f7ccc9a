package citadel.cluster.store;

import static org.assertj.core.api.Assertions.assertThat;

import citadel.fixtures.Integration;
import citadel.system.TestCluster;
import java.io.IOException;
import java.io.InputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** What a release stored must open whole in every later one. The fixture is a Redis dump, and is never made again. */
@Integration
class ReleasedStoreTest {
    /** The values are those that commit 4928729 was given. "removed" was set and then removed. */
    private static final String SCRIPT = """
            local store = citadel.store
            local expected = {
              ["true"] = true, ["false"] = false,
              integer = -42, largest = math.maxinteger, smallest = math.mininteger,
              float = 0.1, infinity = -math.huge,
              ["empty string"] = "", text = "héllo", ["\\0\\255\\r\\n"] = "\\255\\0\\r\\n", [""] = "the empty key",
              list = {1, "two", 3.5}, ["empty table"] = {},
              table = {name = "ann", [7] = true, [2.5] = "half", [false] = 0, bag = {{item = "key"}}},
              json = {array = {}, object = {}},
              counter = 42, ["float counter"] = 0.25, removals = 1,
            }

            local function same(a, b)
              if type(a) ~= "table" or type(b) ~= "table" then return a == b and tostring(a) == tostring(b) end
              for key, value in pairs(a) do
                if not same(value, b[key]) then return false end
              end
              for key in pairs(b) do
                if a[key] == nil then return false end
              end
              return true
            end

            citadel.on_rpc("read", function(ctx)
              local wrong = {}
              for key, value in pairs(expected) do
                if not same(value, store.get(key)) then wrong[#wrong + 1] = key end
              end
              local json, nan = store.get("json"), store.get("nan")
              store.add("counter", 1, function(sum) citadel.send(ctx.sender, 100, tostring(sum)) end)
              return ("wrong: [%s], shapes: %s %s, nan: %s, removed: %s"):format(table.concat(wrong, ", "),
                citadel.json.encode(json.array), citadel.json.encode(json.object), nan ~= nan, store.get("removed"))
            end)
            """;

    @RegisterExtension
    final TestCluster cluster = new TestCluster().each(node -> node.script(SCRIPT));

    @Test
    void opensWhole() throws IOException {
        try (InputStream dump = getClass().getResourceAsStream("store-4928729.rdb")) {
            cluster.redis().restartFrom(dump.readAllBytes());
        }
        var client = cluster.start(1).node(0).guest();

        assertThat(client.rpc("read", "")).isEqualTo("wrong: [], shapes: [] {}, nan: true, removed: nil");
        assertThat(client.expect(100).text()).isEqualTo("43");
    }
}
