package citadel.api;

import static citadel.api.HallRoom.at;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import citadel.fixtures.FlatLevel;
import citadel.map.UpAxis;
import citadel.map.Vec3;
import citadel.spatial.collision.Obstacle;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** In the depot. Every actor is 0.3 in radius and 1.8 tall. */
class MovingObstaclesTest {
    enum Kind {
        CAPSULE,
        BOX,
        NO_BODY,
        IDLE_WALKER
    }

    private final HallRoom room = new HallRoom("depot", Map.of());
    private final World world = room.world;

    private Npc spawn(Kind kind, Vec3 feet) {
        Npc npc = world.spawn(ActorSpec.at(feet).withSize(0.3, 1.8));
        switch (kind) {
            case CAPSULE -> npc.attachBody(BodySpec.CAPSULE.withSize(0.3, 1.8));
            case BOX -> npc.attachBody(BodySpec.BOX.withSize(0.3, 1.8));
            case IDLE_WALKER -> npc.stop();
            case NO_BODY -> {}
        }
        room.run(0.2);
        return npc;
    }

    private long box(double x, double y, double z, double sizeX, double sizeY, double sizeZ) {
        return world.addObstacle(new Obstacle.Box(new Vec3(x, y, z), new Vec3(sizeX, sizeY, sizeZ), 0));
    }

    private void move(long id, double x, double y, double z, double seconds) {
        assertThat(world.moveObstacle(id, ObstacleMove.to(new Vec3(x, y, z)).over(seconds)))
                .isTrue();
    }

    private static Vec3 feet(Npc npc) {
        return npc.center().minus(new Vec3(0, 0.9, 0));
    }

    private static void assertAt(Npc npc, double x, double y, double z) {
        assertThat(feet(npc).distanceTo(new Vec3(x, y, z))).as("%s", feet(npc)).isLessThan(0.01);
    }

    @Test
    void aSmoothMoveIsSteadyInARoomWithNoActorsAndANewMoveStartsWhereItHasGot() {
        long crate = box(2, 1, 2, 1, 2, 1);
        room.run(3);
        world.moveObstacle(
                crate, ObstacleMove.to(new Vec3(6, 1, 2)).withYaw(4 * Math.PI).over(2));
        room.run(0.5);
        assertThat(world.obstacle(crate).center().x()).isCloseTo(3, within(1e-6));
        assertThat(world.obstacle(crate).yaw()).isCloseTo(Math.PI, within(1e-6));
        assertThat(world.isObstacleMoving(crate)).isTrue();

        world.moveObstacle(crate, ObstacleMove.toYaw(0).over(1));
        room.run(1);
        assertThat(world.obstacle(crate).center().x()).isCloseTo(3, within(1e-6));
        assertThat(world.obstacle(crate).yaw()).isZero();
        assertThat(world.isObstacleMoving(crate)).isFalse();
    }

    @Test
    void aBadMoveChangesNothing() {
        long crate = box(2, 1, 2, 1, 2, 1);
        for (ObstacleMove bad : new ObstacleMove[] {
            ObstacleMove.toYaw(Double.NaN),
            ObstacleMove.to(new Vec3(0, Double.POSITIVE_INFINITY, 0)),
            ObstacleMove.toYaw(1).over(-1),
            ObstacleMove.toYaw(1).over(Double.NaN),
            ObstacleMove.toYaw(1).over(2e6)
        }) {
            assertThatThrownBy(() -> world.moveObstacle(crate, bad)).isInstanceOf(ArgumentException.class);
        }
        assertThat(world.obstacle(crate)).isEqualTo(new Obstacle.Box(new Vec3(2, 1, 2), new Vec3(1, 2, 1), 0));
        assertThat(world.moveObstacle(crate + 1, ObstacleMove.toYaw(1))).isFalse();
        assertThat(world.obstacle(crate + 1)).isNull();
    }

    @ParameterizedTest
    @CsvSource({"CAPSULE,4", "BOX,4", "NO_BODY,4", "IDLE_WALKER,4", "CAPSULE,200", "BOX,200", "NO_BODY,200"})
    void aLiftCarriesItsRiderUpAndDownAtEveryStep(Kind kind, double speed) {
        long lift = box(5, 0, 10, 3, 0.2, 3);
        Npc rider = spawn(kind, new Vec3(5.5, 0.1, 10));
        for (double height : new double[] {speed, 0}) {
            move(lift, 5, height, 10, 1);
            for (int tick = 0; tick < 24; tick++) {
                room.run(0.05);
                assertAt(rider, 5.5, world.obstacle(lift).center().y() + 0.1, 10);
            }
        }
        assertThat(rider.isGrounded()).isEqualTo(rider.hasBody());
    }

    @ParameterizedTest
    @EnumSource
    void aLiftPicksUpWhatStandsOverItAndLeavesItOnTheFloorAgain(Kind kind) {
        long lift = box(5, -0.5, 10, 3, 0.2, 3);
        Npc rider = spawn(kind, at(5, 10));
        move(lift, 5, 2.9, 10, 1);
        room.run(1.5);
        assertAt(rider, 5, 3, 10);
        move(lift, 5, -2, 10, 1);
        room.run(1.5);
        assertAt(rider, 5, 0, 10);
    }

    @ParameterizedTest
    @EnumSource
    void aTurntableCarriesItsRiderRoundAndTurnsIt(Kind kind) {
        long table = world.addObstacle(new Obstacle.Cylinder(at(5, 10), 3, 0.2));
        Npc rider = spawn(kind, new Vec3(5, 0.1, 12));
        world.moveObstacle(table, ObstacleMove.toYaw(2.5 * Math.PI).over(2));
        room.run(0.8);
        assertAt(rider, 5, 0.1, 8);
        room.run(1.5);
        assertAt(rider, 7, 0.1, 10);
        assertThat(rider.rotation().yaw(UpAxis.Y)).isCloseTo(Math.PI / 2, within(1e-4));
    }

    @ParameterizedTest
    @EnumSource
    void movesThatAreMadeAtOnceCarryToo(Kind kind) {
        long raft = box(3, 0, 10, 2, 0.2, 2);
        Npc rider = spawn(kind, new Vec3(3, 0.1, 10));
        for (int tick = 1; tick <= 10; tick++) {
            move(raft, 3, 0, 3, 0);
            move(raft, 3 + 0.3 * tick, 0.2 * tick, 10, 0);
            room.run(0.05);
            assertAt(rider, 3 + 0.3 * tick, 0.1 + 0.2 * tick, 10);
        }
    }

    @ParameterizedTest
    @EnumSource
    void aWallTakesARiderOffItsPlatform(Kind kind) {
        long raft = box(25, 1, 10, 2, 0.2, 2);
        Npc rider = spawn(kind == Kind.IDLE_WALKER ? Kind.NO_BODY : kind, new Vec3(25, 1.1, 10));
        move(raft, 35, 1, 10, 1);
        room.run(2);
        assertThat(feet(rider).x()).isBetween(27.0, 27.71);
        assertThat(feet(rider).y()).isCloseTo(0, within(0.01));
    }

    @ParameterizedTest
    @CsvSource({"CAPSULE,2", "BOX,2", "NO_BODY,2", "IDLE_WALKER,2", "CAPSULE,0.05", "BOX,0.05", "NO_BODY,0.05"})
    void aThinWallPushesWhatIsInItsWayAtAnySpeed(Kind kind, double seconds) {
        long wall = box(1, 1, 10, 0.04, 2, 4);
        Npc pushed = spawn(kind, at(2, 10));
        Npc beside = spawn(kind, at(2, 13));
        move(wall, 9, 1, 10, seconds);
        room.run(2.5);
        assertAt(pushed, 9.32, 0, 10);
        assertAt(beside, 2, 0, 13);
    }

    @ParameterizedTest
    @CsvSource({"CAPSULE,0.1", "NO_BODY,0.1", "CAPSULE,1", "BOX,1", "NO_BODY,1", "IDLE_WALKER,2"})
    void aThinWallThatIsMovedALittleAtEachTickPushesToo(Kind kind, double stride) {
        long wall = box(1, 1, 10, 0.04, 2, 4);
        Npc pushed = spawn(kind, at(2.5, 10));
        for (int tick = 1; tick * stride <= 8; tick++) {
            move(wall, 1 + tick * stride, 1, 10, 0);
            room.run(0.05);
        }
        assertAt(pushed, 9.32, 0, 10);
    }

    @ParameterizedTest
    @EnumSource
    void aRiderComesDownWhenItsLiftIsRemoved(Kind kind) {
        long lift = box(5, 0, 10, 3, 0.2, 3);
        Npc rider = spawn(kind, new Vec3(5, 0.1, 10));
        Npc hovering = spawn(Kind.NO_BODY, new Vec3(5, 9, 10));
        move(lift, 5, 6, 10, 2);
        room.run(1);
        world.removeObstacle(lift);
        room.run(1.5);
        assertAt(rider, 5, 0, 10);
        assertAt(hovering, 5, 9, 10);
    }

    @ParameterizedTest
    @EnumSource
    void aLiftMayGoAsFarAsACoordinateCan(Kind kind) {
        long lift = box(5, 0, 10, 3, 0.2, 3);
        Npc rider = spawn(kind, new Vec3(5, 0.1, 10));
        world.moveObstacle(
                lift, ObstacleMove.to(new Vec3(5, 1e18, 10)).withYaw(1e18).over(0.5));
        room.run(1);
        assertThat(world.obstacle(lift).center().y()).isEqualTo(1e18);
        assertThat(rider.position().length()).isFinite();
    }

    @Test
    void anActorWithNoBodyIsNotPushedOffA2dMap() {
        HallRoom flat = new HallRoom(FlatLevel.of(List.of("#...", "....", "....")));
        Npc npc = flat.world.spawn(ActorSpec.at(at(80, 48)));
        long wall = flat.world.addObstacle(new Obstacle.Box(new Vec3(48, 16, 48), new Vec3(8, 32, 200), 0));
        flat.world.moveObstacle(wall, ObstacleMove.to(new Vec3(200, 16, 48)).over(1));
        flat.run(1.5);
        assertThat(npc.position().x()).isBetween(90.0, 128.0);
        assertThat(npc.walkTo(at(48, 48))).isEqualTo(Npc.Start.STARTED);
    }

    @Test
    void aBodyWhoseActorWalksOnAnotherMapIsPushed() {
        Npc npc = world.spawn(ActorSpec.at(at(3, 10)).withSize(0.3, 1.8).withMap("hall"));
        npc.attachBody(BodySpec.CAPSULE.withSize(0.3, 1.8));
        npc.walkTo(at(4, 10));
        room.run(2);
        move(box(1, 1, 10, 0.2, 2, 4), 6, 1, 10, 1);
        room.run(1.5);
        assertAt(npc, 6.4, 0, 10);
    }

    @ParameterizedTest
    @EnumSource
    void anObstacleThatJumpsPushesOnlyWhatItLandsOn(Kind kind) {
        long wall = box(1, 1, 10, 0.2, 2, 4);
        Npc passed = spawn(kind, at(3, 10));
        Npc hit = spawn(kind, at(5.9, 10));
        move(wall, 6, 1, 10, 0);
        room.run(0.5);
        assertAt(passed, 3, 0, 10);
        assertAt(hit, 6.4, 0, 10);
    }

    @ParameterizedTest
    @EnumSource
    void aTurningDoorSweepsAnActorAhead(Kind kind) {
        long door = box(5, 1, 10, 6, 2, 0.1);
        Npc npc = spawn(kind, at(6, 9));
        world.moveObstacle(door, ObstacleMove.toYaw(Math.PI / 2).over(1));
        room.run(1.5);
        // The arm that pointed along +X now points along -Z, and came from the +X side.
        assertThat(feet(npc).x()).isBetween(4.5, 4.66);
        assertThat(feet(npc).z()).isBetween(7.0, 9.0);
    }

    @ParameterizedTest
    @EnumSource
    void whatIsCrushedNeverGoesThroughTheWall(Kind kind) {
        long press = box(24, 1.5, 10, 4, 3, 18);
        Npc npc = spawn(kind, at(27, 10));
        move(press, 27, 1.5, 10, 1);
        for (int tick = 0; tick < 30; tick++) {
            room.run(0.05);
            assertThat(feet(npc).x()).isLessThan(27.71);
            assertThat(feet(npc).y()).as("it does not come out on top").isLessThan(0.5);
        }
        world.removeObstacle(press);
        room.run(1.5);
        assertThat(feet(npc).y()).isCloseTo(0, within(0.01));
    }

    @ParameterizedTest
    @EnumSource
    void whatALiftComesDownOnIsSqueezedOutToTheSide(Kind kind) {
        long lift = box(5, 4, 10, 2, 2, 2);
        Npc npc = spawn(kind, at(5.5, 10));
        move(lift, 5, 1, 10, 1);
        room.run(2);
        assertThat(feet(npc).x()).isBetween(6.29, 6.8);
        assertThat(feet(npc).y()).isCloseTo(0, within(0.01));
    }

    @Test
    void aLiftDoesNotLiftABodyThroughACeiling() {
        long lift = box(15, 0, 10, 3, 0.2, 3);
        Npc rider = spawn(Kind.CAPSULE, new Vec3(15, 0.1, 10));
        move(lift, 15, 6, 10, 2);
        for (int tick = 0; tick < 70; tick++) {
            room.run(0.05);
            assertThat(feet(rider).y()).isLessThan(1.91);
        }
        assertThat(feet(rider).y()).isCloseTo(0, within(0.01));
    }

    @Test
    void aBodyWalksOnAPlatformAtItsOwnSpeedAndTheWallsOfACabinGoWithIt() {
        long floor = box(5, 1, 5, 4, 0.2, 4);
        long back = box(5, 2.1, 3, 4, 2, 0.1);
        long roof = box(5, 3.05, 5, 4, 0.1, 4);
        Npc rider = spawn(Kind.CAPSULE, new Vec3(5, 1.1, 5));
        rider.setMoveIntent(new Vec3(0, 0, -5));
        room.run(1);
        move(floor, 5, 41, 65, 1);
        move(back, 5, 42.1, 63, 1);
        move(roof, 5, 43.05, 65, 1);
        room.run(1.2);
        assertAt(rider, 5, 41.1, 63.35);
    }

    @Test
    void anActorThatCoastsIsNotPushed() {
        long wall = box(6, 1, 10, 0.2, 2, 4);
        Npc arrow = world.spawn(ActorSpec.at(at(2, 10)));
        arrow.teleport(at(2, 10), new Vec3(5, 0, 0));
        move(wall, 2, 1, 10, 1);
        room.run(1);
        assertThat(arrow.position().x()).isCloseTo(7, within(0.1));
    }

    @Test
    void pathsFollowAMoveAtOnceAndASmoothOneAsItGoes() {
        HallRoom hall = new HallRoom();
        long door = hall.world.addObstacle(HallRoom.DOOR);
        assertThat(hall.world.isReachable(HallRoom.WEST, HallRoom.EAST)).isFalse();
        hall.world.moveObstacle(door, ObstacleMove.to(new Vec3(10, 1.5, 12)));
        assertThat(hall.world.isReachable(HallRoom.WEST, HallRoom.EAST)).isTrue();
        hall.world.moveObstacle(door, ObstacleMove.to(HallRoom.DOOR.center()));
        assertThat(hall.world.isReachable(HallRoom.WEST, HallRoom.EAST)).isFalse();

        hall.world.moveObstacle(door, ObstacleMove.to(new Vec3(10, 11.5, 10)).over(10));
        hall.run(1.5);
        assertThat(hall.world.isReachable(HallRoom.WEST, HallRoom.EAST)).isFalse();
        hall.run(0.8);
        assertThat(hall.world.isReachable(HallRoom.WEST, HallRoom.EAST)).isTrue();
    }

    @Test
    void onALayeredGridAnObstacleClosesTheCellsThatItMovesToAndPushesOnItsOwnLevel() {
        HallRoom grid = new HallRoom("flyover", Map.of());
        Npc under = grid.world.spawn(ActorSpec.at(new Vec3(24, 3, 24)));
        Npc over = grid.world.spawn(ActorSpec.at(new Vec3(40, 4, 24)));
        long cart = grid.world.addObstacle(new Obstacle.Box(new Vec3(8, 3, 24), new Vec3(14, 1, 14), 0));
        grid.world.moveObstacle(cart, ObstacleMove.to(new Vec3(56, 3, 24)).over(1.5));
        grid.run(2);
        assertThat(under.position()).isEqualTo(new Vec3(72, 3, 24));
        assertThat(over.position()).isEqualTo(new Vec3(40, 4, 24));
        assertThat(grid.world.isReachable(new Vec3(8, 3, 8), new Vec3(40, 3, 24)))
                .isTrue();
        assertThat(grid.world.isReachable(new Vec3(8, 3, 8), new Vec3(72, 3, 24)))
                .isFalse();

        // The wall is behind it now, so it goes to the side.
        grid.world.moveObstacle(cart, ObstacleMove.to(new Vec3(72, 3, 24)).over(0.5));
        grid.run(1);
        assertThat(under.position()).isIn(new Vec3(72, 3, 8), new Vec3(72, 3, 40));
    }

    @ParameterizedTest
    @CsvSource({"8,16", "3,1"})
    void onALayeredGridABodyIsPushedToo(double height, double tallness) {
        HallRoom grid = new HallRoom("flyover", Map.of());
        Npc body = grid.world.spawn(ActorSpec.at(new Vec3(24, 3, 24)));
        body.attachBody(BodySpec.CAPSULE);
        long cart = grid.world.addObstacle(new Obstacle.Box(new Vec3(0, height, 24), new Vec3(14, tallness, 14), 0));
        grid.run(0.2);
        grid.world.moveObstacle(cart, ObstacleMove.to(new Vec3(56, height, 24)).over(1.5));
        grid.run(2);
        assertThat(body.position().x()).isBetween(63.0, 80.0);
    }
}
