package citadel.spatial.explain;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import citadel.fixtures.Blockout;
import citadel.fixtures.FlatLevel;
import citadel.map.Frame;
import citadel.map.GameMap;
import citadel.map.MapException;
import citadel.map.OffMeshLink;
import citadel.map.Surfaces;
import citadel.map.TriangleMesh;
import citadel.map.UpAxis;
import citadel.map.Vec3;
import citadel.map.WalkRules;
import citadel.spatial.BakeProgress;
import citadel.spatial.Baker;
import citadel.spatial.Level;
import citadel.spatial.WalkableArea;
import citadel.spatial.explain.Cause.Kind;
import citadel.spatial.explain.Explanation.Apart;
import citadel.spatial.explain.Explanation.OffMesh;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** Each level is built with one known fault, between a start in the west and a goal in the east. */
class ExplainerTest {
    private static final Vec3 WEST = new Vec3(1, 0, 3);
    private static final Vec3 EAST = new Vec3(11, 0, 3);

    private static Explainer open(GameMap map) throws MapException {
        return new Explainer(Level.of(map, Baker.bake(map, BakeProgress.NONE)), "default");
    }

    private static Apart apart(Blockout level, Vec3 goal) throws MapException {
        return (Apart) open(level.map("test")).explain(WEST, goal);
    }

    private static Blockout hall() {
        return new Blockout().floor(0, 0, 12, 6, 0);
    }

    private static Blockout withDoor(Blockout level, double x, double width) {
        return level.box(x, 0, x + 0.2, 2, 0, 3).box(x, 2 + width, x + 0.2, 6, 0, 3);
    }

    private static Barrier assertOnly(Apart apart, Kind kind, double measure, double tolerance) {
        assertThat(apart.barriers()).hasSize(1);
        Barrier barrier = apart.barriers().get(0);
        assertThat(barrier.causes()).extracting(Cause::kind).containsExactly(kind);
        assertThat(barrier.causes().get(0).measure()).isCloseTo(measure, within(tolerance));
        return barrier;
    }

    @Test
    void aWideDoorNeedsNoExplaining() throws MapException {
        assertThat(open(withDoor(hall(), 6, 1.2).map("test")).explain(WEST, EAST))
                .isInstanceOf(Explanation.Reachable.class);
    }

    @Test
    void aWallIsAWallEvenIfItsTopIsWalkable() throws MapException {
        assertOnly(apart(hall().box(6, 0, 6.2, 6, 0, 3), EAST), Kind.WALL, 0, 0);
        assertOnly(apart(hall().box(5, 0, 7, 6, 0, 3), EAST), Kind.WALL, 0, 0);
    }

    @Test
    void measuresDoorsOfManyWidthsAndPlaces() throws MapException {
        Random random = new Random(8);
        for (int i = 0; i < 8; i++) {
            double width = 0.25 + 0.35 * random.nextDouble();
            Apart apart = apart(withDoor(hall(), 4 + 4 * random.nextDouble(), width), EAST);
            assertOnly(apart, Kind.NARROW_OPENING, width, 0.02);
        }
    }

    @Test
    void findsTheDoorThoughTheIslandsAreClosestThroughAThinWall() throws MapException {
        Apart apart = apart(hall().box(5, 0, 7, 1, 0, 3).box(5, 1.5, 7, 3, 0, 3).box(6, 3, 6.05, 6, 0, 3), EAST);
        assertThat(apart.atClosest().kind()).isEqualTo(Kind.WALL);
        assertThat(apart.closest().from().z()).isGreaterThan(3);
        assertThat(assertOnly(apart, Kind.NARROW_OPENING, 0.5, 0.02)
                        .span()
                        .from()
                        .z())
                .isBetween(1.0, 1.5);
    }

    @Test
    void followsANarrowPassageRoundItsBends() throws MapException {
        Apart apart = apart(
                hall().box(4, 0, 8, 1, 0, 3)
                        .box(4, 1.5, 5.5, 6, 0, 3)
                        .box(6, 1, 8, 4, 0, 3)
                        .box(5.5, 4.45, 8, 6, 0, 3),
                EAST);
        assertThat(apart.atClosest().kind()).isEqualTo(Kind.WALL);
        assertOnly(apart, Kind.NARROW_OPENING, 0.45, 0.01);
    }

    @Test
    void measuresAnOpeningBetweenAWallAndTheEdgeOfTheFloor() throws MapException {
        Random random = new Random(5);
        for (int i = 0; i < 8; i++) {
            double width = 0.3 + 0.35 * random.nextDouble();
            double x = 4 + 3 * random.nextDouble();
            Apart apart = apart(hall().box(x, width, x + (i % 2 == 0 ? 0.05 : 1.5), 6, 0, 3), EAST);
            assertOnly(apart, Kind.NARROW_OPENING, width, 0.03);
            assertThat(apart.atClosest().kind()).isIn(Kind.NARROW_OPENING, Kind.WALL);
        }
    }

    @Test
    void blamesTheDoorOfARoomThatIsTooSmallToBeAnIsland() throws MapException {
        for (double door : new double[] {0.4, 0.5, 0.62}) {
            // The room is 1.5 m square, from (6.2, 1.5).
            Blockout level = withDoor(hall(), 6, door)
                    .box(6.2, 0, 12, 1.5, 0, 3)
                    .box(6.2, 3, 12, 6, 0, 3)
                    .box(7.7, 1.5, 12, 3, 0, 3);
            Explainer explainer = open(level.map("test"));
            assertOffMesh(explainer, new Vec3(6.95, 0, 2.25), Kind.NARROW_OPENING, door);
            assertOffMesh(explainer, new Vec3(7.5, 0, 2.8), Kind.NARROW_OPENING, door);
        }
    }

    @Test
    void leadsThroughAThirdIsland() throws MapException {
        Apart apart = apart(withDoor(hall(), 4, 0.5).box(8, 0, 12, 6, 0, 0.7), new Vec3(11, 0.7, 3));
        assertThat(apart.barriers())
                .extracting(barrier -> barrier.causes().get(0).kind())
                .containsExactly(Kind.NARROW_OPENING, Kind.STEP);
        assertThat(apart.barriers().get(0).toIsland())
                .isEqualTo(apart.barriers().get(1).fromIsland())
                .isNotIn(apart.startIsland(), apart.goalIsland());
    }

    @Test
    void aFlightOfTallStepsIsEasierThanAWall() throws MapException {
        // The stairs go round the end of a wall, up and down again.
        Blockout level = new Blockout()
                .floor(0, 0, 16, 9, 0)
                .box(7.9, 0, 8.1, 6, 0, 9)
                .box(3, 6, 6, 9, 0, 1.3)
                .box(6, 6, 10, 9, 0, 2.7)
                .box(10, 6, 13, 9, 0, 1.3);
        Apart apart = apart(level, EAST);
        assertThat(apart.atClosest().kind()).isEqualTo(Kind.WALL);
        assertThat(apart.barriers())
                .flatExtracting(Barrier::causes)
                .extracting(Cause::kind)
                .containsExactly(Kind.STEP, Kind.STEP, Kind.STEP, Kind.STEP);
    }

    @Test
    void aSlopeThatTheBakeAllowsDoesNotHideTheRealFault() throws MapException {
        Apart apart = apart(banks(2.001).ramp(5, 2, 7, 2.4, 0, 2.001), new Vec3(11, 2, 3));
        assertThat(apart.barriers())
                .flatExtracting(Barrier::causes)
                .extracting(Cause::kind)
                .isNotEmpty()
                .doesNotContain(Kind.SLOPE);
    }

    @Test
    void aFloorOverheadIsNoWall() throws MapException {
        assertOnly(apart(hall().floor(0, 0, 12, 6, 20), new Vec3(11, 20, 3)), Kind.FLOOR_ABOVE, 20, 0.01);
    }

    @Test
    void measuresStepsFencesAndBalconies() throws MapException {
        Apart step = apart(hall().box(6, 0, 12, 6, 0, 0.6), new Vec3(11, 0.6, 3));
        assertOnly(step, Kind.STEP, 0.6, 1e-3);
        assertThat(step.closest().rise(new Vec3(0, 1, 0))).isCloseTo(0.6, within(1e-3));
        assertOnly(apart(hall().box(6, 0, 6.01, 6, 0, 1), EAST), Kind.STEP, 1, 0.01);
        assertOnly(apart(hall().floor(8, 1, 11.5, 5, 2.5), new Vec3(10, 2.5, 3)), Kind.STEP, 2.5, 1e-3);
    }

    @Test
    void measuresAGapASlopeALintelAndAPlank() throws MapException {
        assertOnly(apart(banks(0), EAST), Kind.GAP, 2, 0.1);
        double top = 2 * Math.tan(Math.toRadians(55));
        assertOnly(apart(banks(top).ramp(5, 0, 7, 6, 0, top), new Vec3(11, top, 3)), Kind.SLOPE, 55, 0.01);
        assertOnly(apart(withDoor(hall(), 6, 1.5).box(6, 2, 6.2, 3.5, 1.5, 3), EAST), Kind.LOW_CEILING, 1.5, 0.01);
        assertOnly(apart(banks(0).floor(5, 2, 7, 2.4, 0), EAST), Kind.NARROW_LEDGE, 0.4, 0.03);
    }

    private static Blockout banks(double eastHeight) {
        return new Blockout().floor(0, 0, 5, 6, 0).floor(7, 0, 12, 6, eastHeight);
    }

    private static GameMap lava() {
        return banks(0).floor(5, 0, 7, 6, 0)
                .map("test")
                .withSurfaces(new Surfaces(List.of("Lava"), new char[] {0, 0, 0, 0, 1, 1}))
                .withRules(WalkRules.NONE.withSurfaces(Map.of(), Set.of("Lava")));
    }

    @Test
    void namesASurfaceThatIsNotWalkable() throws MapException {
        Barrier barrier = assertOnly((Apart) open(lava()).explain(WEST, EAST), Kind.UNWALKABLE_SURFACE, 0, 0);
        assertThat(barrier.causes().get(0).surface()).isEqualTo("Lava");
    }

    @Test
    void blamesAOneWayLinkOnlyAgainstItsDirection() throws MapException {
        OffMeshLink back = new OffMeshLink(new Vec3(8, 0, 1), new Vec3(4, 0, 1), false, 1);
        Explainer explainer = open(banks(0).map("test").withRules(WalkRules.NONE.withLinks(List.of(back))));
        assertThat(assertOnly((Apart) explainer.explain(WEST, EAST), Kind.ONE_WAY_LINK, 0, 0)
                        .span())
                .isEqualTo(new Segment(back.to(), back.from()));
        assertThat(explainer.explain(EAST, WEST)).isInstanceOf(Explanation.Reachable.class);
    }

    @Test
    void worksInZUpCentimetres() throws MapException {
        TriangleMesh metres = withDoor(hall(), 6, 0.5).mesh();
        float[] turned = metres.coordinates().clone();
        for (int at = 0; at < turned.length; at += 3) {
            turned[at] = 100 * metres.coordinates()[at];
            turned[at + 1] = -100 * metres.coordinates()[at + 2];
            turned[at + 2] = 100 * metres.coordinates()[at + 1];
        }
        GameMap map =
                GameMap.of("test", TriangleMesh.of(turned, metres.indices())).withFrame(new Frame(UpAxis.Z, 100));
        Apart apart = (Apart) open(map).explain(new Vec3(100, -300, 0), new Vec3(1100, -300, 0));
        assertOnly(apart, Kind.NARROW_OPENING, 50, 2);
    }

    @Test
    void worksOnA2dMap() throws MapException {
        Blockout walls = new Blockout().box(96, 0, 128, 60, 0, 32).box(96, 72, 128, 160, 0, 32);
        Explainer slit = open(FlatLevel.of(walls, 256, 160));
        assertOnly((Apart) slit.explain(new Vec3(20, 0, 20), new Vec3(200, 0, 20)), Kind.NARROW_OPENING, 12, 0.3);
        assertThat(((OffMesh) slit.explain(new Vec3(112, 32, 20), new Vec3(200, 0, 20)))
                        .cause()
                        .kind())
                .isEqualTo(Kind.INSIDE_SOLID);
        Explainer shut = open(FlatLevel.of(List.of("..#..", "..#..")));
        assertOnly((Apart) shut.explain(new Vec3(20, 0, 20), new Vec3(140, 0, 20)), Kind.WALL, 0, 0);
    }

    @Test
    void saysWhyAPointIsOffTheMesh() throws MapException {
        Explainer explainer = open(new Blockout()
                .floor(0, 0, 30, 6, 0)
                .box(4, 0, 8, 6, 1, 1.2)
                .box(11.7, 0, 12.3, 6, -1, 3)
                .box(16, 0, 22, 2.8, 0, 3)
                .box(16, 3.2, 22, 6, 0, 3)
                .ramp(30, 0, 34, 6, 0, 8)
                .floor(-8, 2.9, 0, 3.1, 0)
                .map("test"));
        assertOffMesh(explainer, new Vec3(6, 0, 3), Kind.LOW_CEILING, 1);
        assertOffMesh(explainer, new Vec3(12, 0, 3), Kind.INSIDE_SOLID, 0);
        assertOffMesh(explainer, new Vec3(19, 0, 3), Kind.NEAR_WALL, 0.2);
        assertOffMesh(explainer, new Vec3(32, 4, 3), Kind.SLOPE, Math.toDegrees(Math.atan(2)));
        assertOffMesh(explainer, new Vec3(-5, 0, 3), Kind.NARROW_LEDGE, 0.2);
        assertOffMesh(explainer, new Vec3(2, 20, 3), Kind.IN_THE_AIR, 20);
        assertOffMesh(explainer, new Vec3(2, 0, 50), Kind.NO_GROUND, 0);
        assertOffMesh(open(lava()), new Vec3(6, 0, 3), Kind.UNWALKABLE_SURFACE, 0);
        OffMesh start = (OffMesh) explainer.explain(new Vec3(2, 0, 50), WEST);
        assertThat(start.isStart()).isTrue();
        assertThat(start.nearest().distanceTo(new Vec3(2, 0, 5.7))).isLessThan(0.2);
    }

    private static void assertOffMesh(Explainer explainer, Vec3 goal, Kind kind, double measure) {
        OffMesh off = (OffMesh) explainer.explain(WEST, goal);
        assertThat(off.isStart()).isFalse();
        assertThat(off.cause().kind()).isEqualTo(kind);
        assertThat(off.cause().measure()).isCloseTo(measure, within(0.03));
    }

    @Test
    void theClosestApproachIsThatOfDenseSamples() throws MapException {
        Random random = new Random(3);
        Blockout level = new Blockout().floor(0, 0, 9, 9, 0);
        for (int i = 0; i < 6; i++) {
            double x = 14 * random.nextDouble();
            double z = 14 * random.nextDouble();
            double y = 2.5 * (i + 1);
            level.pillar(x, z, 1.5, 3 + i, random.nextDouble(), y - 0.1, y);
            level.ramp(16 + 4 * i, z, 19 + 4 * i, z + 2, y, y + random.nextDouble());
        }
        WalkableArea area = open(level.map("test")).area();
        assertThat(area.islandCount()).isGreaterThan(10);
        double spacing = 0.2;
        List<List<Vec3>> samples = new ArrayList<>();
        for (int island = 1; island <= area.islandCount(); island++) {
            samples.add(samples(area, island, spacing));
        }
        for (int from = 1; from <= area.islandCount(); from++) {
            for (int to : List.of(from % area.islandCount() + 1, (from + 4) % area.islandCount() + 1)) {
                Segment span = ClosestApproach.between(area, from, to);
                List<Vec3> targets = samples.get(to - 1);
                double brute = samples.get(from - 1).stream()
                        .mapToDouble(point -> distance(point, targets))
                        .min()
                        .orElseThrow();
                assertThat(span.length()).isBetween(brute - spacing / 4, brute + 1e-3);
                assertThat(distance(span.from(), samples.get(from - 1))).isLessThan(spacing);
                assertThat(distance(span.to(), targets)).isLessThan(spacing);
            }
        }
    }

    private static double distance(Vec3 point, List<Vec3> others) {
        return others.stream().mapToDouble(point::distanceTo).min().orElseThrow();
    }

    private static List<Vec3> samples(WalkableArea area, int island, double spacing) {
        List<Vec3> samples = new ArrayList<>();
        for (int polygon : ClosestApproach.polygonsOf(area, island)) {
            List<Vec3> corners = area.corners(polygon);
            for (int i = 2; i < corners.size(); i++) {
                Vec3 u = corners.get(i - 1).minus(corners.get(0));
                Vec3 v = corners.get(i).minus(corners.get(0));
                int steps = (int) Math.ceil(Math.max(u.length(), v.length()) / spacing);
                for (int a = 0; a <= steps; a++) {
                    for (int b = 0; a + b <= steps; b++) {
                        samples.add(
                                corners.get(0).plus(u.times(a).plus(v.times(b)).times(1.0 / steps)));
                    }
                }
            }
        }
        return samples;
    }
}
