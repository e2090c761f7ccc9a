package citadel.api;

import static citadel.api.HallRoom.EAST;
import static citadel.api.HallRoom.WEST;
import static citadel.api.HallRoom.at;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import citadel.map.Vec3;
import citadel.spatial.collision.Obstacle;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import org.junit.jupiter.api.Test;

/** Actors, their orders and their bodies, as Java logic uses them. */
class JavaActorsTest {
    private final HallRoom room = new HallRoom();
    private final World world = room.world;

    @Test
    void actorsAreFoundByIdByDistanceAndByRay() {
        Npc far = world.spawn(ActorSpec.at(at(8, 3)).withArchetype(7).withSize(0.5, 2));
        Npc near = world.spawn(at(5, 3));
        Vec3 gun = new Vec3(2, 1, 3);

        assertThat(far.id()).isEqualTo(0x40000000);
        assertThat(far.isPlayer()).isFalse();
        assertThat(far.center()).isEqualTo(new Vec3(8, 1, 3));
        assertThat(world.actor(near.id())).isSameAs(near);
        assertThat(world.actors()).containsExactly(far, near);
        assertThat(world.actorsNear(at(2, 3), 6)).containsExactly(near, far);
        assertThat(world.raycastActors(gun, at(20, 0)).actor()).isSameAs(near);
        assertThat(world.raycastActors(gun, at(20, 0), null, near))
                .isEqualTo(new ActorHit(far, new Vec3(7.5, 1, 3), 5.5));
        assertThat(world.memoryBytes()).isGreaterThan(new HallRoom().world.memoryBytes());
    }

    @Test
    void aWalkerReportsVolumesAndItsArrival() {
        assertThat(world.spawn(WEST).walkTo(EAST)).isEqualTo(Npc.Start.STARTED);

        room.run(6);
        assertThat(room.events).containsExactly("into rug", "out of rug", "ARRIVED at 16, 10");
    }

    @Test
    void theEndOfAnOrderCanBeAwaitedOnALayeredGridWithEventsOff() {
        HallRoom ford = new HallRoom("ford", Map.of());
        ford.world.setEventsEnabled(World.EventType.NPC, false);
        Npc walker = ford.world.spawn(new Vec3(8, 3, 8));
        walker.walkTo(new Vec3(24, 3, 24));
        CompletableFuture<Npc.OrderEnd> walked = walker.whenOrderEnds().toCompletableFuture();
        ford.run(0.1);
        assertThat(walked).isNotDone();
        ford.run(3);
        assertThat(walked).isCompletedWithValue(Npc.OrderEnd.ARRIVED);

        walker.walkTo(new Vec3(40, 3, 8));
        ford.run(1);
        CompletionStage<Npc.OrderEnd> acrossWater = walker.whenOrderEnds();
        ford.run(0.05);
        walker.despawn();
        CompletionStage<Npc.OrderEnd> gone = walker.whenOrderEnds();
        ford.run(0.05);
        assertThat(acrossWater).isCompletedWithValue(Npc.OrderEnd.UNREACHABLE);
        assertThat(gone).isCompletedWithValue(Npc.OrderEnd.DESPAWNED);
    }

    @Test
    void eventsThatAreOffAreNotReported() {
        world.setEventsEnabled(World.EventType.NPC, false);
        world.setEventsEnabled(World.EventType.VOLUME, false);
        Npc walker = world.spawn(WEST);
        walker.walkTo(HallRoom.RUG.position());
        room.run(5);
        assertThat(room.events).isEmpty();

        world.setEventsEnabled(World.EventType.VOLUME, true);
        walker.despawn();
        room.run(0.1);
        assertThat(room.events).containsExactly("into rug", "out of rug, gone");
    }

    @Test
    void aPatrolWaitsAtEachWaypointUntilItIsStopped() {
        Npc guard = world.spawn(at(2, 2));
        guard.patrol(
                List.of(at(2, 6), at(2, 2)), OrderOptions.DEFAULT.withSpeed(4).withWait(2));

        room.run(2.5);
        assertThat(room.events).containsExactly("ARRIVED at 2, 6");
        assertThat(guard.position().z()).isCloseTo(6, within(0.1));
        room.run(2.5);
        guard.stop();
        room.run(5);
        assertThat(room.events).containsExactly("ARRIVED at 2, 6", "ARRIVED at 2, 2");
    }

    @Test
    void aFollowerKeepsItsDistance() {
        Npc leader = world.spawn(at(2, 18));
        Npc shy = world.spawn(at(2, 2));
        Npc close = world.spawn(at(8, 18));
        shy.follow(leader, OrderOptions.DEFAULT.withDistance(5));
        close.follow(leader);

        room.run(6);
        assertThat(shy.position().distanceTo(leader.position())).isCloseTo(5, within(0.5));
        assertThat(close.position().distanceTo(leader.position())).isCloseTo(4 * close.radius(), within(0.3));
        assertThatThrownBy(() -> shy.follow(shy)).hasMessage("an actor cannot follow itself");
    }

    @Test
    void anOrdersOptionsDecideWhereItCanGo() {
        world.setEventsEnabled(World.EventType.VOLUME, false);
        world.spawn(ActorSpec.at(at(4, 3)).withAgent("ogre")).walkTo(EAST);
        world.spawn(at(14, 3))
                .walkTo(
                        at(19.5, 3),
                        OrderOptions.DEFAULT
                                .withCost("Mud", PathOptions.FORBIDDEN)
                                .withPartial(true));

        room.run(3);
        assertThat(room.events).containsExactly("UNREACHABLE at 4, 3", "UNREACHABLE at 18, 3");
    }

    @Test
    void aSurferSwimsOnALayeredGrid() {
        HallRoom ford = new HallRoom("ford", Map.of());
        ford.world.spawn(new Vec3(8, 3, 8)).walkTo(new Vec3(40, 1, 24), OrderOptions.DEFAULT.withSurf(true));

        ford.run(3);
        assertThat(ford.events).containsExactly("ARRIVED at 40, 24");
    }

    @Test
    void withNoMapOfItsOwnAnActorWalksOnANamedOne() {
        HallRoom empty = new HallRoom("nowhere", Map.of());
        Npc lost = empty.world.spawn(WEST);
        assertThat(lost.patrol(List.of(EAST))).isEqualTo(Npc.Start.NO_NAVMESH);
        lost.despawn();
        Npc visitor = empty.world.spawn(ActorSpec.at(at(2, 2)).withMap("hall").withPatrol(List.of(at(2, 18))));

        empty.run(2);
        assertThat(visitor.velocity().z()).as("3 m/s in the hall's metres").isCloseTo(3, within(0.05));
    }

    @Test
    void aBodyStopsAtTheWallAndJumps() {
        Npc robot = world.spawn(at(6, 3));
        robot.attachBody(BodySpec.CAPSULE.withSize(0.4, 1.8).withGravity(10));
        robot.setMoveIntent(at(5, 0));
        room.run(2);
        assertThat(robot.position().distanceTo(new Vec3(9.5, 0.9, 3))).isLessThan(0.01);
        assertThat(robot.height()).isCloseTo(1.8, within(1e-9));
        assertThat(robot.isGrounded()).isTrue();

        robot.applyImpulse(new Vec3(0, 5, 0));
        room.run(0.5);
        assertThat(robot.position().y()).isCloseTo(0.9 + 5 * 5 / (2 * 10.0), within(0.1));
        assertThat(robot.isGrounded()).isFalse();
        robot.detachBody();
        assertThat(robot.hasBody()).isFalse();
    }

    @Test
    void eachPartOfABodysSpecTakesEffect() {
        Npc balloon = bodyAt(2, BodySpec.BOX.withBuoyancy(20).withMaxSpeed(1));
        Npc feather = bodyAt(4, BodySpec.BOX.withDrag(10));
        feather.teleport(new Vec3(2, 50, 4));
        world.addObstacle(new Obstacle.Box(new Vec3(6, 0.15, 12), new Vec3(4, 0.3, 8), 0));
        Npc climber = bodyAt(10, BodySpec.BOX.withClimb(0.35));
        Npc trolley = bodyAt(14, BodySpec.BOX.withClimb(0.1).withSlope(10));
        climber.setMoveIntent(at(2, 0));
        trolley.setMoveIntent(at(2, 0));

        room.run(2);
        assertThat(balloon.velocity().y()).isCloseTo(1, within(1e-6));
        assertThat(feather.velocity().y()).isCloseTo(-9.8 / 10, within(0.2));
        assertThat(climber.position().x()).isGreaterThan(5);
        assertThat(trolley.position().x()).isCloseTo(4 - 0.3, within(0.01));
    }

    private Npc bodyAt(double z, BodySpec spec) {
        Npc npc = world.spawn(at(2, z));
        npc.attachBody(spec);
        return npc;
    }

    @Test
    void anActorThatIsGoneIgnoresEveryChange() {
        Npc ghost = world.spawn(WEST);
        Npc living = world.spawn(at(2, 2));
        ghost.despawn();

        ghost.despawn();
        ghost.teleport(EAST);
        ghost.attachBody(BodySpec.BOX);
        ghost.stop();
        assertThat(ghost.walkTo(EAST)).isEqualTo(Npc.Start.UNKNOWN_ACTOR);
        assertThat(ghost.patrol(List.of(EAST))).isEqualTo(Npc.Start.UNKNOWN_ACTOR);
        assertThat(living.follow(ghost)).isEqualTo(Npc.Start.UNKNOWN_ACTOR);
        room.run(1);
        assertThat(ghost.position()).isEqualTo(WEST);
        assertThat(ghost.hasBody()).isFalse();
        assertThat(world.actors()).containsExactly(living);
        assertThat(room.events).isEmpty();
    }

    @Test
    void anActorOfAnotherRoomCannotBeFollowedEvenWithTheSameId() {
        world.spawn(WEST);
        Npc stranger = new HallRoom().world.spawn(WEST);

        assertThat(world.spawn(EAST).follow(stranger)).isEqualTo(Npc.Start.UNKNOWN_ACTOR);
    }

    @Test
    void aSpawnThatIsRefusedLeavesNoActor() {
        World small = new HallRoom("hall", Map.of("limits.actors_per_room", 1)).world;
        ActorSpec spec = ActorSpec.at(WEST);

        assertThatThrownBy(() -> small.spawn(spec.withArchetype(65_536)))
                .hasMessage("archetype must be an integer from 0 to 65535, got 65536");
        assertThatThrownBy(() -> small.spawn(spec.withSpeed(Double.NaN)))
                .hasMessageStartingWith("speed must be a number");
        assertThatThrownBy(() -> small.spawn(spec.withPatrol(List.of()))).isInstanceOf(ArgumentException.class);
        assertThatThrownBy(() -> small.spawn(spec.withMap("nowhere"))).isInstanceOf(ArgumentException.class);
        assertThat(small.actors()).isEmpty();
        small.spawn(spec);
        assertThatThrownBy(() -> small.spawn(spec))
                .isInstanceOf(LimitException.class)
                .hasMessageContaining("limits.actors_per_room");
    }

    @Test
    void valuesThatWouldCorruptTheWorldAreRefused() {
        Npc npc = world.spawn(WEST);
        Vec3 infinite = new Vec3(0, Double.POSITIVE_INFINITY, 0);

        assertThatThrownBy(() -> npc.teleport(EAST, infinite)).hasMessageStartingWith("velocity must");
        assertThatThrownBy(() -> npc.applyImpulse(infinite)).hasMessageStartingWith("impulse must");
        assertThatThrownBy(() -> npc.patrol(List.of(EAST, infinite))).hasMessageStartingWith("waypoints must");
        assertThatThrownBy(() -> npc.walkTo(EAST, OrderOptions.DEFAULT.withSpeed(0)))
                .hasMessage("speed must be above 0, got 0");
        assertThatThrownBy(() -> npc.attachBody(BodySpec.BOX.withSize(100, 1)))
                .hasMessage("radius must be from 0.003 to 15, got 100");
        assertThat(npc.position()).isEqualTo(WEST);
    }

    @Test
    void anotherThreadMayAskALoadedMapButNotTouchTheWorld() {
        Npc npc = world.spawn(WEST);
        LevelMap map = world.map();

        for (Runnable use : List.<Runnable>of(
                () -> world.spawn(EAST),
                world::actors,
                () -> world.findPath(WEST, EAST),
                () -> world.addObstacle(HallRoom.DOOR),
                () -> world.setInterest(Interest.EVERYTHING),
                () -> npc.walkTo(EAST),
                () -> npc.teleport(EAST),
                npc::despawn)) {
            assertThatThrownBy(CompletableFuture.runAsync(use, task -> new Thread(task).start())::join)
                    .hasMessageContaining("executor()");
        }
        assertThat(CompletableFuture.supplyAsync(() -> map.isReachable(WEST, EAST), task -> new Thread(task).start())
                        .join())
                .isTrue();
    }
}
