package citadel.engine.world;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import citadel.api.Npc;
import citadel.fixtures.Hall;
import citadel.map.MapException;
import citadel.map.Marker.Rotation;
import citadel.map.Vec3;
import citadel.spatial.Level;
import citadel.spatial.Overlay;
import citadel.spatial.collision.Obstacle;
import citadel.spatial.movement.CrowdEvent;
import citadel.spatial.movement.WalkOptions;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NpcsTest {
    private static Level hall;
    private static Level unrealHall;

    @BeforeAll
    static void bakeTheHall() throws MapException {
        hall = Level.bake(Hall.Y_UP_METERS);
        unrealHall = Level.bake(Hall.Z_UP_CENTIMETERS);
    }

    @ParameterizedTest
    @ValueSource(ints = {10, 20, 30, 60, 144})
    void aWalkerMovesEvenlyAtAnyRate(int simHz) {
        WorldState world = new WorldState(hall, simHz);
        WorldActor actor = world.spawn(world.defaultTraits(0), new Vec3(2, 0, 2));
        world.npcs().walkTo(actor, new Vec3(2, 0, 18), WalkOptions.at(3));
        run(world, 1);
        for (int step = 0; step < simHz; step++) {
            Vec3 before = actor.position();
            world.step();
            assertThat(actor.position().minus(before).times(simHz).distanceTo(new Vec3(0, 0, 3)))
                    .isLessThan(1e-6);
            assertThat(actor.velocity().distanceTo(new Vec3(0, 0, 3))).isLessThan(1e-6);
        }
    }

    @Test
    void aWalkerFacesWhereItGoes() {
        WorldState unity = new WorldState(hall, 60);
        WorldState unreal = new WorldState(unrealHall, 60);
        WorldActor east = unity.spawn(unity.defaultTraits(0), new Vec3(2, 0, 2));
        WorldActor right = unreal.spawn(unreal.defaultTraits(0), new Vec3(200, 200, 0));
        unity.npcs().walkTo(east, new Vec3(8, 0, 2), WalkOptions.at(3));
        unreal.npcs().walkTo(right, new Vec3(200, 800, 0), WalkOptions.at(300));
        run(unity, 3);
        run(unreal, 3);

        // A quarter turn about Y takes +Z to +X, and one about Z takes +X to +Y.
        float half = (float) Math.sqrt(0.5);
        assertClose(east.rotation(), new Rotation(0, half, 0, half));
        assertClose(right.rotation(), new Rotation(0, 0, half, half));
    }

    @Test
    void aWalkerGoesRoundAPlayerWhoReportsItsCentre() {
        WorldState world = new WorldState(hall, 60);
        WorldActor actor = world.spawn(world.defaultTraits(0), new Vec3(2, 0, 2));
        world.npcs().walkTo(actor, new Vec3(2, 0, 12), WalkOptions.at(3));
        WorldActor player = world.spawnAvatar(1, 1, world.defaultTraits(0), new Vec3(2, 0.9, 12));
        player.setShape(0.3, 1.8, 0.9);
        for (int step = 0; step < 240; step++) {
            player.moveTo(player.position().plus(new Vec3(0, 0, -2.0 / 60)));
            world.step();
            assertThat(actor.position().distanceTo(player.feet())).isGreaterThan(0.6);
        }
        assertThat(actor.position().distanceTo(new Vec3(2, 0, 12))).isLessThan(0.01);
    }

    @Test
    void anActorMakesWayOnlyOnceItHasHadAnOrder() {
        WorldState world = new WorldState(hall, 60);
        List<CrowdEvent> events = new ArrayList<>();
        world.npcs().setListener((actor, event) -> events.add(event));
        WorldActor walker = world.spawn(world.defaultTraits(0), new Vec3(7, 0, 10));
        world.npcs().walkTo(walker, new Vec3(14, 0, 10), WalkOptions.at(3));
        WorldActor doorman = world.spawn(world.defaultTraits(0), new Vec3(10, 0, 10));
        run(world, 6);
        assertThat(doorman.position()).isEqualTo(new Vec3(10, 0, 10));

        world.npcs().stop(doorman);
        run(world, 6);
        assertThat(events).containsExactly(CrowdEvent.STUCK, CrowdEvent.ARRIVED);
        assertThat(doorman.position().x()).isGreaterThan(10.3);
        assertThat(doorman.velocity()).isEqualTo(Vec3.ZERO);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aFirstOrderGetsAnActorOutFromUnderAnObstacleByTheNearSide(boolean walks) {
        WorldState world = new WorldState(hall, 60);
        WorldActor actor = world.spawn(world.defaultTraits(0), new Vec3(4.2, 0, 4));
        requireNonNull(world.overlay()).addObstacle(box(4, 4, 2, 2));
        if (walks) {
            assertThat(world.npcs().walkTo(actor, new Vec3(1, 0, 4), WalkOptions.at(3)))
                    .isEqualTo(Npc.Start.STARTED);
        } else {
            world.npcs().stop(actor);
        }
        world.step();
        assertThat(actor.position().distanceTo(new Vec3(5.3, 0, 4))).isLessThan(0.05);
        run(world, 4);
        assertThat(actor.position().distanceTo(new Vec3(walks ? 1 : 5.3, 0, 4))).isLessThan(0.05);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void anActorWithNoWayOutIsHeldUntilTheRoomChanges(boolean wasWalking) {
        WorldState world = new WorldState(hall, 60);
        Overlay overlay = requireNonNull(world.overlay());
        List<CrowdEvent> events = new ArrayList<>();
        world.npcs().setListener((actor, event) -> events.add(event));
        // A closet in the corner between the hall's edge and its middle wall.
        long side = overlay.addObstacle(box(8, 1, 0.2, 2));
        overlay.addObstacle(box(9, 2, 2, 0.2));
        WorldActor actor = world.spawn(world.defaultTraits(0), new Vec3(9.3, 0, 1));
        if (wasWalking) {
            world.npcs().walkTo(actor, new Vec3(8.6, 0, 1), WalkOptions.at(0.1));
            run(world, 1);
        }
        Vec3 held = actor.position();
        overlay.addObstacle(box(9, 1, 1.4, 1.6));
        Vec3 goal = new Vec3(3, 0, 1);
        for (int step = 0; step < 120; step++) {
            assertThat(world.npcs().walkTo(actor, goal, WalkOptions.at(3))).isEqualTo(Npc.Start.START_OFF_MESH);
            world.step();
            assertThat(actor.position().distanceTo(held)).isLessThan(0.01);
        }
        assertThat(events).containsExactly(CrowdEvent.UNREACHABLE);

        overlay.removeObstacle(side);
        assertThat(world.npcs().walkTo(actor, goal, WalkOptions.at(3))).isEqualTo(Npc.Start.STARTED);
        run(world, 3);
        assertThat(events).containsExactly(CrowdEvent.UNREACHABLE, CrowdEvent.ARRIVED);
    }

    private static Obstacle box(double x, double z, double width, double depth) {
        return new Obstacle.Box(new Vec3(x, 1, z), new Vec3(width, 2, depth), 0);
    }

    private static void run(WorldState world, int seconds) {
        for (int step = 0; step < seconds * world.simHz(); step++) {
            world.step();
        }
    }

    private static void assertClose(Rotation actual, Rotation expected) {
        assertThat(new float[] {actual.x(), actual.y(), actual.z(), actual.w()})
                .containsExactly(new float[] {expected.x(), expected.y(), expected.z(), expected.w()}, within(1e-3f));
    }
}
