package citadel.engine.logic;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import citadel.api.GameException;
import citadel.api.LobbyLogic;
import citadel.api.Npc;
import citadel.api.Player;
import citadel.api.Room;
import citadel.api.RoomLogic;
import citadel.api.RoomSpec;
import citadel.api.RpcReply;
import citadel.engine.logic.GameFault.Site;
import citadel.engine.logic.JavaGames.Client;
import citadel.map.Vec3;
import citadel.spatial.movement.CrowdEvent;
import citadel.testing.Kinds;
import citadel.testing.Wire;
import java.time.Duration;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Java logic that throws, or is slow, harms neither its room nor the server. */
class JavaFaultsTest {
    private JavaGames game;

    static Stream<Runnable> bugs() {
        return Stream.of(
                () -> {
                    throw new IllegalStateException();
                },
                () -> {
                    throw new AssertionError();
                },
                () -> {
                    throw new NoClassDefFoundError();
                },
                () -> descend(0));
    }

    private static long descend(long depth) {
        return depth == Long.MAX_VALUE ? 0 : descend(depth + 1) + 1;
    }

    /** Every hook that is not a guard fails. */
    private record Buggy(Runnable bug) implements RoomLogic, LobbyLogic {
        Buggy startIn(Room room) {
            room.every(Duration.ZERO, bug);
            room.executor().execute(bug);
            return this;
        }

        @Override
        public void onConnect(Player player) {
            bug.run();
        }

        @Override
        public void onDisconnect(Player player) {
            bug.run();
        }

        @Override
        public void onCreate() {
            bug.run();
        }

        @Override
        public void onStart() {
            bug.run();
        }

        @Override
        public void onJoin(Player player) {
            bug.run();
        }

        @Override
        public void onLeave(Player player) {
            bug.run();
        }

        @Override
        public void onMessage(Player sender, int kind, byte[] body) {
            bug.run();
        }

        @Override
        public void afterFrame(Player sender, HandledFrame frame) {
            bug.run();
        }

        @Override
        public void onTick(double seconds) {
            bug.run();
        }

        @Override
        public void onDrain(Duration timeLeft) {
            bug.run();
        }

        @Override
        public void onEnd(EndReason reason) {
            bug.run();
        }

        @Override
        public void close() {
            bug.run();
        }

        @Override
        public RpcReply onRpc(Player sender, String method, byte[] body) {
            bug.run();
            return RpcReply.of("unreachable");
        }
    }

    @ParameterizedTest
    @MethodSource("bugs")
    void aRoomLivesItsWholeLifeThoughEveryHookThrows(Runnable bug) throws GameException {
        game = new JavaGames(lobby -> new Buggy(bug), room -> new Buggy(bug).startIn(room), Map.of());

        Client client = game.playerIn("a").send(Wire.frame(100));
        game.engine.advance(Duration.ofMillis(150));
        assertThat(client.rpc("any")).isEqualTo("error RPC handler error");
        assertThat(client.all(Kinds.JOINED)).hasSize(1);
        var drained = game.engine.rooms().shutdown().drain(Duration.ofHours(1));
        game.engine.runUntilIdle();
        client.disconnect();

        assertThat(drained).isDone();
        assertThat(client.closed).isFalse();
        assertThat(game.count("citadel.internal.errors")).isZero();
        assertThat(game.failedHooks())
                .containsOnly(("onConnect onCreate onStart onJoin executor onMessage afterFrame timer onTick onRpc"
                                + " onDrain onLeave onEnd close onDisconnect")
                        .split(" "));
        assertThat(game.engine.host().recentFaults())
                .filteredOn(fault -> fault.hook().equals("timer"))
                .singleElement()
                .matches(fault -> fault.count() == 3 && fault.site() == Site.ROOM && fault.roomId() == 1);
    }

    @ParameterizedTest
    @MethodSource("bugs")
    void aGuardThatThrowsRefuses(Runnable bug) throws GameException {
        game = new JavaGames(
                lobby -> new LobbyLogic() {
                    @Override
                    public RoomSpec configureRoom(Player creator, String name) {
                        if (name.equals("unconfigured")) {
                            bug.run();
                        }
                        return RoomSpec.onMap(name);
                    }
                },
                room -> {
                    if (room.name().equals("unopened")) {
                        bug.run();
                    }
                    return new RoomLogic() {
                        @Override
                        public boolean allowJoin(Player player) {
                            bug.run();
                            return true;
                        }

                        @Override
                        public boolean allowFrame(Player sender, int kind, byte[] body) {
                            bug.run();
                            return true;
                        }
                    };
                },
                Map.of());
        Client creator = game.playerIn("a");

        assertThat(refusalOf("unconfigured")).endsWith("game logic failed to create the room");
        assertThat(refusalOf("unopened")).endsWith("game logic failed to start");
        assertThat(refusalOf("a")).endsWith("join refused");
        assertThat(creator.send(Wire.rpc(1, "any", "")).all(Kinds.RPC_REPLY)).isEmpty();
        assertThat(game.failedHooks()).containsExactly("configureRoom", "openRoom", "allowJoin", "allowFrame");
        assertThat(game.engine.host().recentFaults())
                .map(GameFault::site)
                .containsExactly(Site.ROOM, Site.ROOM, Site.ROOM_START, Site.LOBBY);
        assertThat(game.count("citadel.script.errors")).isEqualTo(4);
        assertThat(game.count("citadel.rooms")).isEqualTo(1);
    }

    @Test
    void aGameExceptionRefusesWithItsMessageAndIsNoFault() throws GameException {
        game = new JavaGames(room -> {
            if (room.name().equals("null")) {
                return null;
            }
            throw new GameException("come back tomorrow");
        });

        assertThat(refusalOf("a")).endsWith("come back tomorrow");
        assertThat(game.failedHooks()).isEmpty();
        assertThat(refusalOf("null")).endsWith("game logic failed to start");
    }

    @Test
    void aLobbyThatFailsToOpenKeepsTheServerFromStarting() {
        assertThatThrownBy(() -> new JavaGames(
                        lobby -> {
                            throw new IllegalStateException("no database");
                        },
                        room -> new RoomLogic() {},
                        Map.of()))
                .isInstanceOf(GameException.class)
                .hasRootCauseMessage("no database");
    }

    @Test
    void aReplyThatIsMissingOrTooLargeBecomesAnError() throws GameException {
        game = new JavaGames(room -> new RoomLogic() {
            @Override
            public RpcReply onRpc(Player sender, String method, byte[] body) {
                return method.equals("null") ? null : RpcReply.of(new byte[Integer.parseInt(method)]);
            }
        });
        Client client = game.playerIn("a");

        assertThat(client.rpc("4194304")).startsWith("ok ");
        assertThat(client.rpc("4194305")).isEqualTo("error RPC handler error");
        assertThat(client.rpc("null")).isEqualTo("error RPC handler error");
    }

    @Test
    void theWorldsHooksAreGuardedToo() throws GameException {
        game = new JavaGames(
                lobby -> new LobbyLogic() {},
                room -> {
                    room.world().spawn(new Vec3(1, 0, 1)).walkTo(new Vec3(2, 0, 1));
                    return new RoomLogic() {
                        @Override
                        public void onNpcEvent(Npc npc, CrowdEvent event) {
                            throw new IllegalStateException(event.name());
                        }
                    };
                },
                Map.of());
        game.playerIn(JavaGames.MAP);

        game.engine.advance(Duration.ofSeconds(5));

        assertThat(game.failedHooks()).containsExactly("onNpcEvent");
        assertThat(game.engine.host().recentFaults().get(0).message()).endsWith("ARRIVED");
    }

    @Test
    void aHookThatWaitsPastTheDeadlineIsAnOverrunThoughItUsedNoProcessorTime() throws GameException {
        game = new JavaGames(room -> new RoomLogic() {
            @Override
            public void onMessage(Player sender, int kind, byte[] body) {
                game.engine.skip(Duration.ofMillis(kind));
            }
        });
        Client client = game.playerIn("a");

        client.send(Wire.frame(100));
        assertThat(game.count("citadel.overruns")).isZero();
        client.send(Wire.frame(101));

        assertThat(game.count("citadel.overruns")).isEqualTo(1);
        assertThat(game.engine.host().recentFaults())
                .singleElement()
                .matches(fault -> fault.isWarning() && fault.message().contains("101 ms"));
    }

    private String refusalOf(String room) {
        return game.playerIn(room).last(Kinds.REJECTED).refusal();
    }
}
