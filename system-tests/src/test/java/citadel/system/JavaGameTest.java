package citadel.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import citadel.api.Game;
import citadel.api.Lobby;
import citadel.api.LobbyLogic;
import citadel.api.Player;
import citadel.api.Room;
import citadel.api.RoomLogic;
import citadel.api.RpcReply;
import citadel.testing.Kinds;
import citadel.testing.TestClient;
import citadel.testing.Wire;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Java logic on a real server, for what needs threads, the log or the console. */
class JavaGameTest {
    @RegisterExtension
    final TestServer server = new TestServer();

    private final Semaphore entered = new Semaphore(0);
    private final Semaphore released = new Semaphore(0);

    private class Hooks implements RoomLogic, LobbyLogic {
        @Override
        public void onMessage(Player sender, int kind, byte[] body) {
            entered.release();
            released.acquireUninterruptibly();
        }

        @Override
        public RpcReply onRpc(Player sender, String method, byte[] body) {
            return RpcReply.of(Thread.currentThread().getName());
        }
    }

    @Test
    void aReplyFromABackendComesBackThroughTheRoomsThread() {
        CompletableFuture<String> backend = new CompletableFuture<>();
        server.game(room -> new RoomLogic() {
                    @Override
                    public CompletionStage<RpcReply> onRpcAsync(Player sender, String method, byte[] body) {
                        return method.equals("profile")
                                ? backend.thenApplyAsync(
                                        name -> RpcReply.of(
                                                name + " of " + room.players().size()),
                                        room.executor())
                                : RoomLogic.super.onRpcAsync(sender, method, body);
                    }
                })
                .start();
        TestClient client = server.guest();
        client.enter("a");

        assertThat(client.send(Wire.rpc(9, "profile", "")).failingRpc("fly", ""))
                .isEqualTo("unknown RPC method: fly");
        backend.complete("Ann");
        assertThat(client.expect(Kinds.RPC_REPLY).textFrom(9)).isEqualTo("Ann of 1");
    }

    @Test
    void anExceptionIsLoggedOnceThenCountedAndShownInTheConsole() throws Exception {
        server.game(room -> new RoomLogic() {
                    @Override
                    public RpcReply onRpc(Player sender, String method, byte[] body) {
                        throw new IllegalStateException("cannot " + method);
                    }
                })
                .start();
        for (int i = 0; i < 3; i++) {
            TestClient client = server.guest();
            client.enter("room " + i);
            assertThat(client.failingRpc("fly" + i, "")).isEqualTo("RPC handler error");
        }

        assertThat(server.log().lines().filter(line -> line.contains("hook=onRpc")))
                .singleElement()
                .asString()
                .containsPattern("JavaGameTest.java:\\d+: java.lang.IllegalStateException: cannot fly0")
                .contains("room=1");
        assertThat(server.metric("citadel_script_errors_total")).isEqualTo(3);
        assertThat(new ApiClient(server)
                        .get("/v1/script-errors")
                        .at("/errors/0/count")
                        .asInt())
                .isEqualTo(3);
        server.stop();
        assertThat(server.log()).contains("cannot fly2", "repeats=2");
    }

    @Test
    void aRoomThatBlocksMovesToTheSlowThreadsAndAnotherGoesOn() {
        server.set("runtime.deadline_ms", 500).game(room -> new Hooks()).start();
        TestClient slow = server.guest();
        slow.enter("slow");
        slow.send(Wire.frame(100));
        entered.acquireUninterruptibly();

        TestClient healthy = server.guest();
        healthy.enter("healthy");
        assertThat(healthy.rpc("thread", "")).startsWith("room");
        // Two rooms cannot be late for so many ticks within the deadline.
        double lateBefore = server.metric("citadel_ticks_late_total");
        await().until(() -> server.metric("citadel_ticks_late_total") > lateBefore + 24);
        released.release();

        assertThat(slow.rpc("thread", "")).startsWith("room-slow");
    }

    @Test
    void loginsAndJoinsBypassALobbyThatHasNoHookForThem() {
        TestClient newcomer = joinWhileTheLobbyIsBusy(new Hooks());

        newcomer.expect(Kinds.LOGIN_RESULT);
        newcomer.expect(Kinds.JOINED);
        released.release();
    }

    @Test
    void aLobbyThatHasSuchAHookSeesThePlayerBeforeAnyRoomDoes() {
        TestClient newcomer = joinWhileTheLobbyIsBusy(new Hooks() {
            @Override
            public void onConnect(Player player) {
                player.setData("greeted", true);
            }
        });
        released.release();

        newcomer.expect(Kinds.LOGIN_RESULT);
        newcomer.expect(Kinds.JOINED);
        assertThat(newcomer.rpc("greeted", "")).isEqualTo("true");
    }

    private TestClient joinWhileTheLobbyIsBusy(LobbyLogic lobbyLogic) {
        server.game(new Game() {
                    @Override
                    public LobbyLogic openLobby(Lobby lobby) {
                        return lobbyLogic;
                    }

                    @Override
                    public RoomLogic openRoom(Room room) {
                        return new RoomLogic() {
                            @Override
                            public RpcReply onRpc(Player sender, String method, byte[] body) {
                                return RpcReply.of(sender.data().get(method).toString());
                            }
                        };
                    }
                })
                .start();
        server.guest().enter("open");
        server.guest().send(Wire.frame(100));
        entered.acquireUninterruptibly();
        return server.connect().send(Wire.login(), Wire.create("open"));
    }
}
