package citadel.api;

import static citadel.api.HallRoom.at;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import citadel.map.Vec3;
import citadel.spatial.collision.Obstacle;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** In the depot, where a lift stands 5 cm from the gallery's edge. NPCs walk at 3 metres a second. */
@ParameterizedClass
@ValueSource(booleans = {false, true})
class NpcsOnObstaclesTest {
    private static final Vec3 BOTTOM = new Vec3(8.45, 0, 10);
    private static final Vec3 TOP = new Vec3(8.45, 3.9, 10);
    private static final Vec3 GALLERY = new Vec3(16, 4, 5);

    private final boolean withBody;
    private final HallRoom room = new HallRoom("depot", Map.of());
    private final World world = room.world;
    private final long lift = world.addObstacle(new Obstacle.Box(BOTTOM, new Vec3(3, 0.2, 3), 0));

    NpcsOnObstaclesTest(boolean withBody) {
        this.withBody = withBody;
    }

    private Npc spawn(Vec3 feet) {
        Npc npc = world.spawn(ActorSpec.at(feet).withSize(0.3, 1.8));
        if (withBody) {
            npc.attachBody(BodySpec.CAPSULE.withSize(0.3, 1.8));
        }
        room.run(0.1);
        return npc;
    }

    private static Vec3 feet(Npc npc) {
        return npc.center().minus(new Vec3(0, 0.9, 0));
    }

    private static void assertAt(Npc npc, Vec3 place) {
        assertThat(feet(npc).distanceTo(place)).as("%s", feet(npc)).isLessThan(0.15);
    }

    /** Fails if the NPC ever goes further in a tick than walking and riding could take it. */
    private void runSmoothly(Npc npc, double seconds) {
        for (int tick = 0; tick < seconds * 20; tick++) {
            Vec3 before = feet(npc);
            room.run(0.05);
            assertThat(feet(npc).distanceTo(before))
                    .as("from %s to %s", before, feet(npc))
                    .isLessThan(0.4);
        }
    }

    @Test
    void itWalksOnToALiftRidesUpAndTakesOrdersThereAndBack() {
        Npc npc = spawn(at(2, 10));
        npc.walkTo(new Vec3(8, 0.1, 10));
        runSmoothly(npc, 3);
        world.moveObstacle(lift, ObstacleMove.to(TOP).over(1));
        runSmoothly(npc, 1.5);
        assertAt(npc, new Vec3(8, 4, 10));

        assertThat(npc.walkTo(GALLERY)).isEqualTo(Npc.Start.STARTED);
        runSmoothly(npc, 4.5);
        assertAt(npc, GALLERY);

        npc.walkTo(new Vec3(8, 4, 11));
        runSmoothly(npc, 4.5);
        assertAt(npc, new Vec3(8, 4, 11));
        world.moveObstacle(lift, ObstacleMove.to(BOTTOM).over(1));
        runSmoothly(npc, 1.5);
        npc.walkTo(at(2, 10));
        runSmoothly(npc, 3);
        assertAt(npc, at(2, 10));
        assertThat(room.events)
                .containsExactly("ARRIVED at 8, 10", "ARRIVED at 16, 5", "ARRIVED at 8, 11", "ARRIVED at 2, 10");
    }

    @Test
    void anOrderThatIsGivenOnTheWayUpWaitsForTheTopHoweverOftenItIsGiven() {
        Npc npc = spawn(new Vec3(8, 0.1, 10));
        world.moveObstacle(lift, ObstacleMove.to(TOP).over(2));
        room.run(0.5);
        for (int tick = 0; tick < 130; tick++) {
            assertThat(npc.walkTo(GALLERY)).isEqualTo(Npc.Start.STARTED);
            runSmoothly(npc, 0.05);
        }
        assertAt(npc, GALLERY);
        assertThat(room.events).containsExactly("ARRIVED at 16, 5");
    }

    @Test
    void aLiftTakesUpAWalkerWhoIsCrossingItAndTheOrderGoesOnAfterTheRide() {
        Npc npc = spawn(at(8.45, 5));
        npc.walkTo(at(8.45, 16));
        room.run(1.5);
        world.moveObstacle(lift, ObstacleMove.to(new Vec3(8.45, 2, 10)).over(1));
        runSmoothly(npc, 1);
        assertThat(feet(npc).y()).isCloseTo(2.1, within(0.01));
        world.moveObstacle(lift, ObstacleMove.to(BOTTOM).over(1));
        runSmoothly(npc, 4.5);
        assertAt(npc, at(8.45, 16));
        assertThat(room.events).containsExactly("ARRIVED at 8, 16");
    }

    @Test
    void onALiftThatHasStoppedBetweenFloorsAGoalIsUnreachableOnce() {
        Npc npc = spawn(new Vec3(8, 0.1, 10));
        world.moveObstacle(lift, ObstacleMove.to(new Vec3(8.45, 1.4, 10)).over(0.5));
        room.run(1);
        for (int tick = 0; tick < 20; tick++) {
            npc.walkTo(GALLERY);
            room.run(0.05);
        }
        assertAt(npc, new Vec3(8, 1.5, 10));
        assertThat(room.events).containsExactly("UNREACHABLE at 8, 10");
    }

    @Test
    void anOrderGoesOnFromTheFloorWhenTheLiftIsRemoved() {
        Npc npc = spawn(new Vec3(8, 0.1, 10));
        world.moveObstacle(lift, ObstacleMove.to(TOP).over(2));
        room.run(1);
        npc.walkTo(at(2, 10));
        room.run(0.3);
        world.removeObstacle(lift);
        room.run(4);
        assertThat(room.events).containsExactly("ARRIVED at 2, 10");
    }

    @Test
    void aFollowerAndAPatrolGoOnAtTheTop() {
        Npc leader = spawn(new Vec3(9, 0.1, 10));
        Npc follower = spawn(new Vec3(8, 0.1, 10));
        follower.follow(leader);
        room.run(0.5);
        world.moveObstacle(lift, ObstacleMove.to(TOP).over(1));
        room.run(0.5);
        leader.patrol(List.of(GALLERY, new Vec3(16, 4, 6)));
        runSmoothly(follower, 6);
        assertThat(feet(leader).distanceTo(GALLERY)).isLessThan(1.5);
        assertThat(feet(follower).distanceTo(GALLERY)).isLessThan(3);
    }

    @Test
    void aFerryTakesAFollowerWithItsLeaderOffTheNavmeshAndBack() {
        long ferry = world.addObstacle(new Obstacle.Box(new Vec3(18, 4, 5), new Vec3(3, 0.2, 3), 0));
        Npc leader = spawn(new Vec3(18.5, 4.1, 5));
        Npc follower = spawn(new Vec3(17.5, 4.1, 5));
        follower.follow(leader);
        room.run(0.5);
        world.moveObstacle(ferry, ObstacleMove.to(new Vec3(25, 4, 5)).over(2));
        runSmoothly(follower, 2.5);
        assertAt(follower, new Vec3(24.5, 4.1, 5));

        leader.walkTo(new Vec3(12, 4, 5));
        world.moveObstacle(ferry, ObstacleMove.to(new Vec3(21.5, 4, 5)).over(1));
        runSmoothly(follower, 7);
        assertAt(leader, new Vec3(12, 4, 5));
        assertThat(feet(follower).distanceTo(feet(leader))).isLessThan(1.5);
    }

    @Test
    void aMovingFloorAddsItsSpeedToAWalkers() {
        long belt = world.addObstacle(new Obstacle.Box(at(0, 3), new Vec3(60, 0.1, 2), 0));
        Npc carried = spawn(new Vec3(1, 0.05, 3));
        Npc unaided = spawn(at(1, 6));
        carried.walkTo(new Vec3(26, 0.05, 3));
        unaided.walkTo(at(26, 6));
        world.moveObstacle(belt, ObstacleMove.to(at(6, 3)).over(3));
        runSmoothly(carried, 3);
        assertThat(feet(carried).x() - feet(unaided).x()).isCloseTo(6, within(0.1));
        room.run(4);
        assertAt(carried, new Vec3(26, 0.05, 3));
    }

    @Test
    void aWalkerIsPushedBackByAWallAndGoesRoundIt() {
        Npc npc = spawn(at(12, 10));
        long wall = world.addObstacle(new Obstacle.Box(new Vec3(22, 1, 10), new Vec3(0.1, 2, 8), 0));
        npc.walkTo(at(26, 10));
        world.moveObstacle(wall, ObstacleMove.to(new Vec3(11, 1, 10)).over(1.2));
        for (int tick = 0; tick < 200; tick++) {
            boolean wasInFront = feet(npc).x() < world.obstacle(wall).center().x();
            room.run(0.05);
            if (wasInFront && feet(npc).x() > world.obstacle(wall).center().x()) {
                assertThat(Math.abs(feet(npc).z() - 10))
                        .as("where it passes the wall")
                        .isGreaterThan(4);
            }
        }
        assertAt(npc, at(26, 10));
        assertThat(room.events).containsExactly("ARRIVED at 26, 10");
    }
}
