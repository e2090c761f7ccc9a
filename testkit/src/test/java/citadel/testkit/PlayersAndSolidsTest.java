package citadel.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import citadel.api.Actor;
import citadel.api.ActorSpec;
import citadel.api.Npc;
import citadel.api.ObstacleMove;
import citadel.api.PlayerLimits.Movement;
import citadel.api.RoomLogic;
import citadel.api.World;
import citadel.fixtures.Blockout;
import citadel.fixtures.FlatLevel;
import citadel.fixtures.Hall;
import citadel.map.GameMap;
import citadel.map.MapException;
import citadel.map.UpAxis;
import citadel.map.Vec3;
import citadel.spatial.collision.Obstacle;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Players among moving obstacles and solid actors. The yard has a wall at x = 5, and a player's radius is 0.3. */
class PlayersAndSolidsTest {
    private static final GameMap YARD =
            new Blockout().floor(-20, -20, 20, 20, 0).box(5, -5, 5.1, 5, 0, 4).map("yard");

    private TestEngine engine;
    private FakePlayer ann;

    private void start(GameMap map, Movement movement, Vec3 position) throws MapException {
        engine = TestEngine.builder()
                .map(map)
                .rooms(room -> {
                    World world = room.world();
                    world.setLimits(world.limits().withMovement(movement).withSolid(true));
                    return new RoomLogic() {};
                })
                .start();
        ann = engine.connect().join(map.name()).spawn(0, position);
        engine.advance(Duration.ofMillis(200));
    }

    @AfterEach
    void stop() {
        engine.close();
    }

    private <T> T inWorld(Function<World, T> call) {
        return engine.inRoom(ann.roomId(), room -> call.apply(room.world()));
    }

    private void setSolid(boolean solid) {
        inWorld(world -> {
            world.setLimits(world.limits().withSolid(solid));
            return world;
        });
    }

    private Actor avatar() {
        return inWorld(world -> world.actor(ann.avatarId()));
    }

    private void addAndMove(Obstacle obstacle, ObstacleMove move) {
        long id = inWorld(world -> world.addObstacle(obstacle));
        engine.advance(Duration.ofMillis(200));
        inWorld(world -> world.moveObstacle(id, move.over(1)));
        engine.advance(Duration.ofMillis(1500));
    }

    @ParameterizedTest
    @EnumSource
    void twoSolidPlayersWhoAreInOnePlacePartAndThenBlockEachOther(Movement movement) throws MapException {
        start(YARD, movement, Vec3.ZERO);
        setSolid(false);
        FakePlayer bob = engine.connect().join("yard").spawn(0, Vec3.ZERO);
        setSolid(true);
        assertThat(bob.position().distanceTo(ann.position())).isLessThan(0.01);
        assertThat(bob.walkTo(new Vec3(-3, 0, 0), 3)).isTrue();
        engine.advance(Duration.ofSeconds(2));
        assertThat(ann.walkTo(new Vec3(-6, 0, 0), 3)).isFalse();
        assertThat(avatar().position().x()).isBetween(-2.75, -2.0);
    }

    @ParameterizedTest
    @EnumSource
    void aSolidActorThatComesOverAPlayerAtAWallDoesNotTrapIt(Movement movement) throws MapException {
        start(YARD, movement, new Vec3(4.65, 0, 0));
        Npc boss = inWorld(world ->
                world.spawn(ActorSpec.at(new Vec3(1, 0, 0)).withSize(1, 3).withSolid(true)));
        for (int tick = 1; tick <= 30; tick++) {
            Vec3 place = new Vec3(1 + tick / 10.0, 0, 0);
            inWorld(world -> {
                boss.teleport(place);
                return boss;
            });
            engine.advance(Duration.ofMillis(50));
            assertThat(avatar().position().x()).isCloseTo(4.65, within(0.06));
        }
        engine.advance(Duration.ofSeconds(2));
        assertThat(ann.walkTo(Vec3.ZERO, 3)).isTrue();
    }

    @ParameterizedTest
    @EnumSource
    void obstaclesThatAreMovedALittleAtEachTickCarryAndPushAPlayer(Movement movement) throws MapException {
        start(YARD, movement, Vec3.ZERO);
        long lift = inWorld(world -> world.addObstacle(new Obstacle.Box(new Vec3(0, -1, 0), new Vec3(30, 0.2, 3), 0)));
        long wall = inWorld(world -> world.addObstacle(new Obstacle.Box(new Vec3(2.5, 5, 0), new Vec3(0.1, 9, 3), 0)));
        for (int tick = 1; tick <= 20; tick++) {
            moveForATick(lift, new Vec3(0, tick * 0.2 - 1, 0));
        }
        for (int tick = 1; tick <= 10; tick++) {
            moveForATick(wall, new Vec3(2.5 - tick, 5, 0));
        }
        // A player who reports nothing is moved only as far as the check would accept.
        Vec3 position = avatar().position();
        assertThat(position.distanceTo(new Vec3(-7.85, 3.1, 0)))
                .as("%s", position)
                .isLessThan(0.2);
    }

    private void moveForATick(long obstacle, Vec3 center) {
        inWorld(world -> world.moveObstacle(obstacle, ObstacleMove.to(center)));
        engine.advance(Duration.ofMillis(50));
    }

    @Test
    void aTurntableCarriesAndTurnsASimulatedPlayerWhereZIsUp() throws MapException {
        start(Hall.Z_UP_CENTIMETERS, Movement.SIMULATED, new Vec3(300, 200, 0));
        Vec3 start = avatar().position();
        Vec3 middle = start.plus(new Vec3(-50, 0, 0));
        addAndMove(new Obstacle.Cylinder(middle, 100, 10), ObstacleMove.toYaw(Math.PI / 2));
        assertThat(avatar().position().distanceTo(middle.plus(new Vec3(0, 50, 5))))
                .isLessThan(0.1);
        assertThat(avatar().rotation().yaw(UpAxis.Z)).isCloseTo(Math.PI / 2, within(1e-3));
    }

    @ParameterizedTest
    @EnumSource
    void anObstacleDoesNotPushAPlayerOffA2dMap(Movement movement) throws MapException {
        start(FlatLevel.of(List.of("#...", "....", "....")), movement, new Vec3(80, 0, 48));
        addAndMove(
                new Obstacle.Box(new Vec3(48, 16, 48), new Vec3(8, 32, 200), 0),
                ObstacleMove.to(new Vec3(200, 16, 48)));
        assertThat(avatar().position().x()).isBetween(90.0, 128.0);
        assertThat(avatar().position().y()).isCloseTo(0, within(0.1));
    }
}
