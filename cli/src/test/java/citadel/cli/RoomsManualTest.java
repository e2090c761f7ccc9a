package citadel.cli;

import static org.assertj.core.api.Assertions.assertThat;

import citadel.fixtures.Pages;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Plays the examples of the page on rooms as one game, with {@code citadel test}. */
class RoomsManualTest {
    private static final String TESTS = """
            test("a started room is closed", function(server)
              server:connect():join("a"):rpc("start")
              expect.equal(select(2, server:connect():try_join("a")), "room is closed")
            end)
            test("the hub hears of the end of a dungeon", function(server)
              local watcher, hero = server:connect():join("hub"), server:connect():join("hub")
              expect.equal(hero:rpc("enter dungeon"), "welcome")
              expect.equal(hero:room().map, "crypt")
              expect.equal(select(2, watcher:try_join("dungeon:2")), "room is closed")
              hero:leave()
              expect.equal(watcher:take(100), {"dungeon:2 is over"})
              expect.equal(select(2, watcher:try_join("dungeon:2")), "room is closed")
            end)
            test("a duel is for two users", function(server)
              expect.equal(select(2, server:connect():try_join("duel:bob")), "room is closed")
              server:connect("ann"):join("duel:bob")
              expect.equal(select(2, server:connect("eve"):try_join("duel:bob")), "room is closed")
              server:connect("bob"):join("duel:bob")
            end)
            test("the backend's calls", function(server)
              local id = server:create_room("a")
              expect.equal({server:create_room("a")}, {nil, "the name is taken"})
              expect.error(function() server:create_room("") end, "must have from 1 to 256 bytes")
              expect.error(function() server:create_room("b", {opne = false}) end, "unknown field 'opne'")
              expect.equal({server:admin(nil, {})}, {nil, "there is nothing to announce"})
              local ann, bob = server:connect():join("a"), server:connect():join("a")
              expect.equal(server:kick(ann, "rude"), true)
              expect.equal({server:kick(ann)}, {nil, "no such player"})
              expect.equal(server:close_room(id), true)
              expect.equal({ann:room(), bob:room()}, {})
              expect.equal({server:admin(id, {})}, {nil, "no such room"})
            end)
            """;

    @Test
    void theExamplesDoWhatThePageSays(@TempDir Path folder) throws IOException {
        List<String> examples = Pages.examples("rooms", "lua");
        int last = examples.size() - 1;
        TestProject project = new TestProject(folder)
                .write("game/main.lua", String.join("\n", examples.subList(0, last)))
                .write("tests/rooms.lua", examples.get(last) + "\n" + TESTS);

        assertThat(project.run().succeeded().out()).endsWith("5 passed, 0 failed\n");
    }
}
