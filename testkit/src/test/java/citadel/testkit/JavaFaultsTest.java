package citadel.testkit;

import static citadel.testkit.JavaGames.rpc;
import static citadel.testkit.JavaGames.takeKinds;
import static citadel.testkit.JavaGames.withLobby;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import citadel.api.Game;
import citadel.api.GameException;
import citadel.api.LobbyLogic;
import citadel.api.Npc;
import citadel.api.Player;
import citadel.api.Room;
import citadel.api.RoomLogic;
import citadel.api.RoomSpec;
import citadel.api.RpcReply;
import citadel.engine.logic.GameFault;
import citadel.engine.logic.GameFault.Site;
import citadel.engine.wire.MessageKind;
import citadel.fixtures.Blockout;
import citadel.map.Frame;
import citadel.map.MapException;
import citadel.map.Vec3;
import citadel.spatial.movement.CrowdEvent;
import citadel.testing.Kinds;
import citadel.testing.Wire;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Java logic that throws, or is slow, harms neither its room nor the server. */
class JavaFaultsTest {
    private final TestEngineBuilder builder = TestEngine.builder().allowErrors();
    private TestEngine game;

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
                () -> {
                    throw new Unprintable();
                },
                () -> descend(0));
    }

    /** An exception with a bug of its own. */
    private static final class Unprintable extends RuntimeException {
        private static final long serialVersionUID = 1L;

        @Override
        public String getMessage() {
            throw new IllegalStateException("no message");
        }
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
    void aRoomLivesItsWholeLifeThoughEveryHookThrows(Runnable bug) {
        game = start(withLobby(lobby -> new Buggy(bug), room -> new Buggy(bug).startIn(room)));

        TestConnection client = game.openConnection(null);
        client.send(Wire.create("a"), Wire.frame(100));
        game.advance(Duration.ofMillis(150));
        assertThat(takeKinds(client)).containsOnlyOnce(Kinds.JOINED);
        client.send(Wire.rpc(1, "any", ""));
        assertThat(client.poll().frame())
                .isEqualTo(
                        Wire.frame(Kinds.RPC_REPLY, Wire.u64(1), new byte[] {1}, "RPC handler error".getBytes(UTF_8)));
        game.drain(Duration.ofHours(1));
        client.close();

        assertThat(game.engine.rooms().shutdown().drain(Duration.ofHours(1))).isDone();
        assertThat(client.closeReason()).isNull();
        assertThat(game.metric("citadel_internal_errors_total")).isZero();
        assertThat(failedHooks())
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
    void aGuardThatThrowsRefuses(Runnable bug) {
        game = start(withLobby(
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
                            if (kind == MessageKind.RPC) {
                                bug.run();
                            }
                            return true;
                        }
                    };
                }));
        FakePlayer creator = game.connect().join("a");

        assertThat(refusalOf("unconfigured")).endsWith("game logic failed to create the room");
        assertThat(refusalOf("unopened")).endsWith("game logic failed to start");
        assertThat(refusalOf("a")).endsWith("join refused");
        assertThatThrownBy(() -> creator.rpc("any", "")).hasMessageEndingWith("got no reply");
        assertThat(failedHooks()).containsExactly("configureRoom", "openRoom", "allowJoin", "allowFrame");
        assertThat(game.engine.host().recentFaults())
                .map(GameFault::site)
                .containsExactly(Site.ROOM, Site.ROOM, Site.ROOM_START, Site.LOBBY);
        assertThat(game.metric("citadel_script_errors_total")).isEqualTo(4);
        assertThat(game.metric("citadel_rooms")).isEqualTo(1);
    }

    @Test
    void aGameExceptionRefusesWithItsMessageAndIsNoFault() {
        game = start(room -> {
            if (room.name().equals("null")) {
                return null;
            }
            throw new GameException("come back tomorrow");
        });

        assertThat(refusalOf("a")).endsWith("come back tomorrow");
        assertThat(failedHooks()).isEmpty();
        assertThat(refusalOf("null")).endsWith("game logic failed to start");
    }

    @Test
    void aLobbyThatFailsToOpenKeepsTheServerFromStarting() {
        assertThatThrownBy(() -> start(withLobby(
                        lobby -> {
                            throw new IllegalStateException("no database");
                        },
                        room -> new RoomLogic() {})))
                .hasCauseInstanceOf(GameException.class)
                .hasRootCauseMessage("no database");
    }

    @Test
    void aReplyThatIsMissingOrTooLargeBecomesAnError() {
        game = start(room -> new RoomLogic() {
            @Override
            public RpcReply onRpc(Player sender, String method, byte[] body) {
                return method.equals("null") ? null : RpcReply.of(new byte[Integer.parseInt(method)]);
            }
        });
        FakePlayer client = game.connect().join("a");

        assertThat(rpc(client, "4194304")).startsWith("ok ");
        assertThat(rpc(client, "4194305")).isEqualTo("error RPC handler error");
        assertThat(rpc(client, "null")).isEqualTo("error RPC handler error");
    }

    @Test
    void theWorldsHooksAreGuardedToo() throws MapException {
        builder.map(new Blockout().floor(0, 0, 10, 10, 0).map("floor").withFrame(Frame.Y_UP_METERS));
        game = start(withLobby(lobby -> new LobbyLogic() {}, room -> {
            room.world().spawn(new Vec3(1, 0, 1)).walkTo(new Vec3(2, 0, 1));
            return new RoomLogic() {
                @Override
                public void onNpcEvent(Npc npc, CrowdEvent event) {
                    throw new IllegalStateException(event.name());
                }
            };
        }));
        game.connect().join("floor");

        game.advance(Duration.ofSeconds(5));

        assertThat(failedHooks()).containsExactly("onNpcEvent");
        assertThat(game.engine.host().recentFaults().get(0).message()).endsWith("ARRIVED");
    }

    @Test
    void aHookThatWaitsPastTheDeadlineIsAnOverrunThoughItUsedNoProcessorTime() {
        builder.set("runtime.deadline_ms", 100);
        game = start(room -> new RoomLogic() {
            @Override
            public void onMessage(Player sender, int kind, byte[] body) {
                game.engine.skip(Duration.ofMillis(kind));
            }
        });
        FakePlayer client = game.connect().join("a");

        client.send(100, "");
        assertThat(game.metric("citadel_overruns_total")).isZero();
        client.send(101, "");

        assertThat(game.metric("citadel_overruns_total")).isEqualTo(1);
        assertThat(game.engine.host().recentFaults())
                .singleElement()
                .matches(fault -> fault.isWarning() && fault.message().contains("101 ms"));
    }

    @Test
    void aLobbyThatWaitsWhileItConfiguresARoomIsWarnedOf() {
        builder.set("runtime.deadline_ms", 100);
        LobbyLogic slow = new LobbyLogic() {
            @Override
            public RoomSpec configureRoom(Player creator, String name) {
                game.engine.skip(Duration.ofMillis(101));
                return RoomSpec.onMap(name);
            }
        };
        game = start(withLobby(lobby -> slow, room -> new RoomLogic() {}));

        game.connect().join("a");

        assertThat(game.engine.host().recentFaults())
                .singleElement()
                .matches(fault -> fault.isWarning() && fault.hook().equals("configureRoom"));
    }

    private String refusalOf(String room) {
        return game.connect().tryJoin(room);
    }

    private TestEngine start(Game logic) {
        return builder.game(logic).start();
    }

    /** Oldest first. */
    private List<String> failedHooks() {
        List<String> hooks = new ArrayList<>();
        game.engine.host().recentFaults().forEach(fault -> hooks.add(0, fault.hook()));
        return hooks;
    }
}
