package citadel.server.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import citadel.api.Database;
import citadel.api.Game;
import citadel.api.Player;
import citadel.api.Room;
import citadel.api.RoomLogic;
import citadel.api.RpcReply;
import citadel.fixtures.Pages;
import citadel.system.TestServer;
import citadel.testing.TestClient;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletionStage;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class DatabaseOnAServerTest {
    @RegisterExtension
    final TestServer server = new TestServer().set("storage.timeout_ms", 60_000);

    private static final class Shop implements RoomLogic {
        private final Room room;

        Shop(Room room) {
            this.room = room;
        }

        @Override
        public CompletionStage<RpcReply> onRpcAsync(Player player, String method, byte[] body) {
            return room.db()
                    .update("gold:" + player.userId(), gold -> gold.asLong(0) < 10 ? null : gold.asLong() - 10)
                    .thenApply(left -> left.isPresent() ? RpcReply.of("bought") : RpcReply.error("not enough gold"));
        }

        @Override
        public void onEnd(EndReason reason) {
            // Both functions would throw on any thread but the room's.
            room.whenDone(
                    room.db()
                            .update(
                                    "ends",
                                    ends -> ends.asLong(0)
                                            + 1
                                            + room.world().actors().size()),
                    first -> {
                        var unused = room.db()
                                .add("ends", 10L + room.world().actors().size());
                    });
        }
    }

    @Test
    void aJavaGameUsesItFromItsStartItsRoomsAndItsClose() throws IOException {
        List<Long> endsAtStart = new ArrayList<>();
        server.game(new Game() {
            private Database db;

            @Override
            public void start(Context context) {
                db = context.db();
                endsAtStart.add(db.get("ends").join().asLong(0));
                db.add("gold:null", 15).join();
            }

            @Override
            public RoomLogic openRoom(Room room) {
                return new Shop(room);
            }

            @Override
            public void close() {
                var unused = db.add("ends", 100);
            }
        });
        TestClient guest = server.start().guest();
        guest.enter("shop");

        assertThat(guest.rpc("buy", "")).isEqualTo("bought");
        assertThat(guest.failingRpc("buy", "")).isEqualTo("not enough gold");
        server.stop();
        server.start();

        assertThat(endsAtStart).containsExactly(0L, 111L);
        assertThat(Files.readString(Path.of("src/test/java/citadel/server/storage/DatabaseOnAServerTest.java"))
                        .replaceAll("\\s", ""))
                .contains(Pages.examples("storage", "java").get(0).replaceAll("\\s", ""));
    }

    @Test
    void aRoomThatADrainEndsStillSaves() {
        server.script("""
                citadel.on_match_ended(function()
                  for _ = 1, 20 do citadel.db.update("saves", function(n) return (n or 0) + 1 end) end
                end)
                citadel.on_rpc("saves", function() return tostring(citadel.db.get("saves")) end)
                """).set("server.drain_ms", 100).start();
        IntStream.range(0, 3).forEach(i -> server.guest().enter("room" + i));

        server.stop();

        assertThat(server.start().guest().rpc("saves", "")).isEqualTo("60");
    }

    @Test
    void writesSetOffNoReloadAndTheTrialOfAnEditWritesNothing(@TempDir Path cache) {
        String script = """
                citadel.on_rpc("add", function(_, key) return tostring(citadel.db.add(key, 1)) end)
                citadel.task(function() print(citadel.db.add("starts", 1)) end)
                """;
        // The database is inside both of the folders that the server follows.
        server.script(script)
                .mapsFolder(server.scriptsFolder(), cache)
                .set("runtime.hot_reload", true)
                .set("runtime.hot_reload_poll_ms", 10)
                .start();
        TestClient guest = server.guest();
        await().during(Duration.ofSeconds(1)).until(() -> !guest.rpc("add", "n").isEmpty());
        assertThat(server.metric("citadel_script_reloads_total{result=\"ok\"}")).isZero();

        server.script(script + "-- edited\n");

        await().until(() -> server.printed().contains("2"));
        assertThat(guest.rpc("add", "starts")).isEqualTo("3");
        assertThat(server.log()).doesNotContain("citadel.db-", "ERROR");
        assertThat(server.catalog().current().skipped()).isEmpty();
    }
}
