package citadel.engine.world;

import static org.assertj.core.api.Assertions.assertThat;

import citadel.fixtures.Blockout;
import citadel.fixtures.FlatLevel;
import citadel.map.Frame;
import citadel.map.GameMap;
import citadel.map.Marker;
import citadel.map.UpAxis;
import citadel.map.Vec3;
import citadel.spatial.Level;
import citadel.spatial.collision.MarkerIndex;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.joml.Intersectiond;
import org.joml.Quaterniond;
import org.joml.Vector2d;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class VolumeTrackerTest {
    private static final GameMap YARD = new Blockout()
            .floor(0, 0, 10, 10, 0)
            .box(4, 4, 6, 6, 0, 3)
            .map("yard")
            .withFrame(Frame.Y_UP_METERS);

    private final List<String> events = new ArrayList<>();
    private WorldState world;

    @Test
    void aThinTriggerCrossedInOneMoveFiresBoth() {
        WorldActor actor = enter(YARD, box("sheet", 2, 0));
        actor.moveTo(new Vec3(10, 0, 0));
        assertThat(events).isEmpty();
        assertThat(step()).containsExactly("+sheet", "-sheet");
    }

    @Test
    void everyMoveBetweenTwoStepsCountsInTheOrderOfTravel() {
        WorldActor actor = enter(YARD, box("far", 4, 2), box("near", 2, 2));
        actor.moveTo(new Vec3(10, 0, 0));
        actor.moveTo(Vec3.ZERO);
        assertThat(step()).containsExactly("+near", "-near", "+far", "-far", "+far", "-far", "+near", "-near");
    }

    @Test
    void aTeleportCrossesNothingAndADespawnLeaves() {
        WorldActor actor = enter(YARD, box("home", 0, 1), box("between", 3, 1), box("away", 6, 1));
        world.teleport(actor, new Vec3(6, 0, 0), Vec3.ZERO);
        world.despawn(actor);
        assertThat(step()).containsExactly("+home", "-home", "+away", "-away");
        assertThat(world.isIdle()).isTrue();
    }

    @Test
    void aFlatMapsAreaHoldsWhatIsAboveIt() {
        Marker area = new Marker("pond", "", new Vec3(48, 0, 0), Marker.Rotation.NONE, new Vec3(32, 0, 32), Map.of());
        WorldActor actor = enter(FlatLevel.of(List.of("...#")), area);
        actor.moveTo(new Vec3(48, 500, 0));
        assertThat(step()).containsExactly("+pond");
    }

    @Test
    void aFlatMapsPolygonAndLineCountByTheirOutline() {
        Marker horseshoe = outline("U", 10, -5, 20, -5, 20, 5, 30, 5, 30, -5, 40, -5, 40, 9, 10, 9);
        WorldActor actor = enter(FlatLevel.of(List.of("...#")), horseshoe, outline("wire", 50, -5, 60, 5));
        actor.moveTo(new Vec3(54, 0, 0));
        assertThat(step()).containsExactly("+U", "-U", "+U", "-U");
        actor.moveTo(new Vec3(56, 0, 0));
        assertThat(step()).containsExactly("+wire", "-wire");
        world.teleport(actor, new Vec3(25, 0, 0), Vec3.ZERO);
        assertThat(step()).isEmpty();
        actor.moveTo(new Vec3(25, 0, 5));
        actor.moveTo(new Vec3(35, 0, 5));
        actor.moveTo(new Vec3(35, 0, 0));
        assertThat(step()).as("onto an edge, along it and inwards").containsExactly("+U");
    }

    @Test
    void aPositionAtTheCentreReachesDownToTheFeet() {
        WorldActor actor = enter(YARD, box("low", 2, 1));
        actor.setShape(0.3, 1.8, 0.9);
        world.teleport(actor, new Vec3(2, 3, 0), Vec3.ZERO);
        assertThat(step()).isEmpty();
        actor.moveTo(new Vec3(2, 2.8, 0));
        assertThat(step()).containsExactly("+low");
    }

    @ParameterizedTest
    @EnumSource(UpAxis.class)
    void turnedVolumesAgreeWithJomlAlongARandomWalk(UpAxis up) {
        Random random = new Random(5);
        Marker[] markers =
                IntStream.range(0, 60).mapToObj(i -> randomBox("v" + i, random)).toArray(Marker[]::new);
        WorldActor actor = enter(YARD.withFrame(new Frame(up, 1)), markers);
        Set<String> inside = new HashSet<>();
        int passedThrough = 0;
        for (int move = 0; move < 300; move++) {
            Vec3 from = actor.position();
            Vec3 to = randomPoint(random, 12);
            actor.moveTo(to);
            Set<String> touched = new HashSet<>();
            for (String event : step()) {
                String name = event.substring(1);
                assertThat(event.startsWith("+") ? inside.add(name) : inside.remove(name))
                        .isTrue();
                touched.add(name);
            }
            for (Marker marker : markers) {
                assertThat(inside.contains(marker.name())).isEqualTo(touches(marker, to, 0));
                if (move > 0 && !touches(marker, from, 0) && !touches(marker, to, 0)) {
                    boolean fired = touched.contains(marker.name());
                    // Samples can step over a corner, so a hit is confirmed on a slightly larger box.
                    assertThat(touchesAlong(marker, from, to, fired ? 0.06 : 0)).isEqualTo(fired);
                    passedThrough += fired ? 1 : 0;
                }
            }
        }
        assertThat(passedThrough).isGreaterThan(300);
    }

    @Test
    void slowHooksHoldTheWorldStillAndLoseNoEvent() {
        WorldActor actor = enter(YARD, box("a", 0.2, 0), box("b", 0.4, 0));
        List<Long> overruns = new ArrayList<>();
        world.events().limitRounds(0, () -> overruns.add(world.tick()));
        actor.setVelocity(new Vec3(60, 0, 0));
        IntStream.range(0, 4).forEach(i -> world.step());

        assertThat(events).containsExactly("+a", "-a", "+b", "-b");
        assertThat(overruns).containsExactly(1L, 2L, 3L);
        assertThat(actor.position().x()).isEqualTo(1);
        world.step();
        assertThat(actor.position().x()).isEqualTo(2);
    }

    private boolean touchesAlong(Marker marker, Vec3 from, Vec3 to, double margin) {
        return IntStream.range(0, 200)
                .anyMatch(i -> touches(marker, from.plus(to.minus(from).times(i / 200.0)), margin));
    }

    private boolean touches(Marker marker, Vec3 feet, double margin) {
        Vector3d half = vector(marker.size()).mul(0.5).add(margin, margin, margin);
        Vector3d low = local(marker, feet);
        Vector3d high = local(marker, feet.plus(world.up().times(1.8)));
        return Intersectiond.intersectLineSegmentAab(low, high, half.negate(new Vector3d()), half, new Vector2d())
                != Intersectiond.OUTSIDE;
    }

    private static Vector3d local(Marker marker, Vec3 point) {
        Marker.Rotation turn = marker.rotation();
        return new Quaterniond(turn.x(), turn.y(), turn.z(), turn.w())
                .transformInverse(vector(point.minus(marker.position())));
    }

    private static Vector3d vector(Vec3 v) {
        return new Vector3d(v.x(), v.y(), v.z());
    }

    private static Marker randomBox(String name, Random random) {
        Quaterniond q = new Quaterniond().rotateXYZ(random.nextDouble(7), random.nextDouble(7), random.nextDouble(7));
        Marker.Rotation turn = new Marker.Rotation((float) q.x, (float) q.y, (float) q.z, (float) q.w);
        return new Marker(name, "", randomPoint(random, 12), turn, randomPoint(random, 4), Map.of());
    }

    private static Vec3 randomPoint(Random random, double side) {
        return new Vec3(random.nextDouble(side), random.nextDouble(side), random.nextDouble(side));
    }

    private static Marker outline(String name, double... xz) {
        List<Vec3> points = IntStream.range(0, xz.length / 2)
                .mapToObj(i -> new Vec3(xz[2 * i], 0, xz[2 * i + 1]))
                .toList();
        return new Marker(name, "", points.get(0), Marker.Rotation.NONE, new Vec3(1, 0, 1), points, Map.of());
    }

    /** Across the X axis, from the floor to a height of 2. */
    private static Marker box(String name, double x, double width) {
        return new Marker(name, "", new Vec3(x, 1, 0), Marker.Rotation.NONE, new Vec3(width, 2, 2), Map.of());
    }

    /** Spawns an actor at the origin, and only then starts to watch. */
    private WorldActor enter(GameMap level, Marker... markers) {
        GameMap map = level.withMarkers(List.of(markers));
        world = new WorldState(Level.withoutNavigation(map), 60);
        WorldActor actor = world.spawn(world.defaultTraits(0), Vec3.ZERO);
        VolumeTracker.start(
                world,
                new MarkerIndex(map),
                (who, volume, entered) -> events.add((entered ? "+" : "-") + volume.name()));
        return actor;
    }

    private List<String> step() {
        events.clear();
        world.step();
        return events;
    }
}
