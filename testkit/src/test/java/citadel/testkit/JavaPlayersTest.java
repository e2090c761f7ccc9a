package citadel.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import citadel.api.Actor;
import citadel.api.ActorSpec;
import citadel.api.ArgumentException;
import citadel.api.Game;
import citadel.api.Interest;
import citadel.api.Message;
import citadel.api.Npc;
import citadel.api.PlainValue;
import citadel.api.Player;
import citadel.api.PlayerLimits;
import citadel.api.PropertySet;
import citadel.api.Room;
import citadel.api.RoomLogic;
import citadel.api.World;
import citadel.fixtures.Blockout;
import citadel.map.GameMap;
import citadel.map.MapException;
import citadel.map.Marker.Rotation;
import citadel.map.UpAxis;
import citadel.map.Vec3;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Avatars, limits and interest, as a Java game uses them. The floor has a wall at x = 5. */
class JavaPlayersTest implements Game {
    private static final Vec3 START = new Vec3(2, 0, 0);
    private static final int REFUSED = 100;

    private Context context;
    private TestEngine engine;
    private FakePlayer ann;

    @Override
    public void start(Context context) {
        this.context = context;
    }

    @Override
    public RoomLogic openRoom(Room room) {
        return new RoomLogic() {
            @Override
            public void onJoin(Player player) {
                room.world().place(player, START);
            }

            @Override
            public void onMoveRejected(Player player, RejectedMove move) {
                player.send(Message.of(
                        REFUSED, move.reason() + " for avatar " + move.avatar().id()));
            }
        };
    }

    @BeforeEach
    void join() throws MapException {
        GameMap yard = new Blockout()
                .floor(-20, -20, 20, 20, 0)
                .box(5, -5, 5.1, 5, 0, 4)
                .map("yard");
        engine = TestEngine.builder().map(yard).game(this).start();
        ann = engine.connect().join("yard").spawn();
    }

    @AfterEach
    void stop() {
        engine.close();
    }

    @Test
    void propertiesCountAsTheRoomsMemoryUntilTheirActorIsGone() {
        Npc troll = engine.inRoom(ann.roomId(), room -> {
            World world = room.world();
            long empty = world.memoryBytes();
            Npc npc = world.spawn(ActorSpec.at(Vec3.ZERO).withRotation(Rotation.ofYaw(UpAxis.Y, 1)));
            assertThat(npc.yaw()).isCloseTo(1, within(1e-6));
            long bare = world.memoryBytes();
            npc.properties().set("lore", "x".repeat(10_000));
            assertThat(world.memoryBytes() - bare).isBetween(10_000L, 10_500L);
            npc.despawn();
            npc.properties().set("lore", null);
            assertThat(world.memoryBytes()).isEqualTo(empty);
            assertThat(npc.properties().get("lore").asString()).hasSize(10_000);

            world.properties().set("teams", List.of("red", "blue"));
            world.properties(room.player(ann.id())).set("ammo", 30, PropertySet.Audience.OWNER);
            return npc;
        });
        FakePlayer bob = engine.connect().join("yard");
        engine.advance(Duration.ofMillis(100));

        assertThat(bob.roomProperties()).isEqualTo(Map.of("teams", PlainValue.of(List.of("red", "blue"))));
        assertThat(ann.properties(ann.avatarId())).isEqualTo(Map.of("ammo", PlainValue.of(30)));
        assertThat(bob.properties(ann.avatarId())).isEmpty();
        assertThatThrownBy(() -> troll.properties()).isInstanceOf(IllegalStateException.class);
    }

    private <T> T withAnn(BiFunction<World, Player, T> function) {
        return engine.inRoom(ann.roomId(), room -> function.apply(room.world(), room.player(ann.id())));
    }

    private Set<Integer> seenByAnn() {
        engine.advance(Duration.ofMillis(500));
        return ann.visibleActors().keySet();
    }

    @Test
    void anImpulseLetsAnAvatarGoHigherThanItsJump() {
        engine.advance(Duration.ofSeconds(1));
        assertThat(ann.moveTo(new Vec3(2, 5, 0))).isFalse();
        assertThat(ann.takeTexts(REFUSED)).containsExactly("UNSUPPORTED for avatar " + ann.avatarId());

        withAnn((world, player) -> {
            world.avatar(player).applyImpulse(new Vec3(0, 10, 0));
            return null;
        });
        assertThat(ann.moveTo(new Vec3(2, 5, 0))).isTrue();
    }

    @Test
    void anAvatarAppearsWhereTheGamePlacesItAndGoesWithItsPlayer() {
        Actor avatar = withAnn(World::avatar);
        assertThat(avatar).isNotInstanceOf(Npc.class);
        assertThat(avatar.owner()).isEqualTo(ann.id());
        assertThat(ann.position()).isEqualTo(START);

        withAnn((world, player) -> {
            avatar.teleport(new Vec3(9, 0, 0));
            return null;
        });
        engine.tick();
        assertThat(ann.position()).isEqualTo(new Vec3(9, 0, 0));

        Player player = withAnn((world, self) -> self);
        long roomId = engine.connect().join("yard").roomId();
        ann.leave();
        engine.inRoom(roomId, room -> {
            assertThat(avatar.exists()).isFalse();
            assertThat(room.world().avatar(player)).isNull();
            assertThat(room.world().place(player, START)).isFalse();
            assertThat(room.world().setLimits(player, room.world().limits(player)))
                    .isFalse();
            assertThat(room.world().setInterest(player, Interest.EVERYTHING)).isFalse();
            return null;
        });
    }

    @Test
    void limitsDecideWhichMovesAreRefused() {
        engine.advance(Duration.ofSeconds(2));
        assertThat(ann.moveTo(new Vec3(6, 0, 0))).isFalse();
        withAnn((world, player) -> world.setLimits(player, world.limits().withSpeed(0)));
        engine.advance(Duration.ofSeconds(2));
        assertThat(ann.moveTo(new Vec3(-2, 0, 0))).isFalse();
        assertThat(ann.takeTexts(REFUSED)).containsExactly("WALL for avatar 1", "TOO_FAST for avatar 1");

        withAnn((world, player) -> world.setLimits(player, world.limits(player).withChecks(false)));
        assertThat(ann.moveTo(new Vec3(15, 0, 0))).isTrue();
    }

    @Test
    void aPlayerHasTheRoomsLimitsUntilItGetsItsOwn() {
        withAnn((world, player) -> {
            world.setLimits(world.limits()
                    .withSize(0.5, 2)
                    .withSurf(true)
                    .withOrigin(PlayerLimits.Origin.FEET)
                    .withReach(4)
                    .withRewind(0.25)
                    .withViewDelay(0.1));
            assertThat(world.limits(player))
                    .extracting("checks", "speed", "radius", "height", "surf", "origin", "reach", "rewind", "viewDelay")
                    .containsExactly(true, 20.0, 0.5, 2.0, true, PlayerLimits.Origin.FEET, 4.0, 0.25, 0.1);
            assertThat(world.avatar(player).radius()).isEqualTo(0.5);
            assertThatThrownBy(() -> world.setLimits(player, world.limits().withRewind(2)))
                    .hasMessage("rewind is in seconds, and must be at most 1");
            assertThatThrownBy(() -> world.setInterest(Interest.within(Double.NaN)))
                    .isInstanceOf(ArgumentException.class);
            return null;
        });
    }

    @Test
    void interestDecidesWhichActorsAClientIsSent() {
        Npc near = withAnn((world, player) -> world.spawn(new Vec3(0, 0, 0)));
        Npc far = withAnn((world, player) -> world.spawn(new Vec3(-18, 0, 0)));
        Npc behindTheWall = withAnn((world, player) -> world.spawn(new Vec3(8, 0, 0)));
        Interest rule = Interest.within(10).withLineOfSight(true);
        assertThat(seenByAnn()).containsExactlyInAnyOrder(ann.avatarId(), near.id(), far.id(), behindTheWall.id());

        withAnn((world, player) -> world.setInterest(player, rule));
        assertThat(seenByAnn()).containsExactlyInAnyOrder(ann.avatarId(), near.id());
        withAnn((world, player) -> world.setInterest(player, rule.from(far)));
        assertThat(seenByAnn()).containsExactlyInAnyOrder(ann.avatarId(), far.id());
        withAnn((world, player) -> world.setInterest(player, rule.from(new Vec3(12, 1, 0))));
        assertThat(seenByAnn()).containsExactlyInAnyOrder(ann.avatarId(), behindTheWall.id());
    }

    @Test
    void aGameQueriesMapsOutsideAnyRoomAndItsQueriesAreCounted() {
        assertThat(context.mapNames()).containsExactly("yard");
        assertThat(context.map("nowhere")).isNull();
        assertThat(context.map("yard").lineOfSight(new Vec3(0, 1, 0), new Vec3(9, 1, 0)))
                .isFalse();
        withAnn((world, player) -> world.lineOfSight(START, START));

        assertThat(engine.metric("citadel_queries_total{kind=\"line_of_sight\"}"))
                .isEqualTo(2);
    }
}
