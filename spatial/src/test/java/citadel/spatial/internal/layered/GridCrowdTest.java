package citadel.spatial.internal.layered;

import static citadel.spatial.movement.CrowdEvent.ARRIVED;
import static citadel.spatial.movement.CrowdEvent.LINK;
import static citadel.spatial.movement.CrowdEvent.STUCK;
import static citadel.spatial.movement.CrowdEvent.UNREACHABLE;
import static org.assertj.core.api.Assertions.assertThat;

import citadel.fixtures.LayeredLevel;
import citadel.map.Vec3;
import citadel.spatial.Level;
import citadel.spatial.Overlay;
import citadel.spatial.RecordingActor;
import citadel.spatial.collision.Obstacle;
import citadel.spatial.internal.layered.DrawnGrid.Place;
import citadel.spatial.movement.CrowdEvent;
import citadel.spatial.movement.WalkOptions;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

class GridCrowdTest {
    /** Four cells a second. */
    private static final WalkOptions WALK = WalkOptions.at(64);

    private static final double STEP = 0.05;

    private final Map<GridWalker, List<CrowdEvent>> events = new LinkedHashMap<>();
    private Overlay room;
    private GridCrowd crowd;
    private Consumer<GridWalker> onMove;

    @Test
    void onRandomGridsEveryStepIsLawfulNobodyOverlapsAndEveryOrderEndsInAnEvent() {
        List<CrowdEvent> all = new ArrayList<>();
        for (int seed = 0; seed < 120; seed++) {
            Random random = new Random(seed);
            DrawnGrid grid = new DrawnGrid(random);
            start(grid.room);
            Map<GridWalker, Place> places = new HashMap<>();
            Map<GridWalker, Boolean> reachable = new HashMap<>();
            while (places.size() < 2 + seed % 9) {
                Place place = grid.anyPlace(random);
                Place goal = grid.anyPlace(random);
                if (!places.containsValue(place)) {
                    GridWalker walker = add(place.x(), place.y(), place.height());
                    walker.walkTo(goal.point(), WalkOptions.at(random.nextInt(40, 120)));
                    places.put(walker, place);
                    reachable.put(walker, grid.within(place, 300).contains(goal));
                }
            }
            onMove = walker -> {
                Place now = placeOf(walker);
                if (!now.equals(places.get(walker)) && !grid.isLedge(now.x(), now.y())) {
                    assertThat(now).isIn(grid.steps(places.put(walker, now)));
                }
            };
            for (int i = 0; i < 800; i++) {
                crowd.step(STEP);
                assertApart();
            }
            for (GridWalker walker : events.keySet()) {
                List<CrowdEvent> heard = events.get(walker);
                if (reachable.get(walker)) {
                    assertThat(heard)
                            .as("seed %d", seed)
                            .containsAnyOf(ARRIVED, STUCK)
                            .doesNotContain(UNREACHABLE);
                } else {
                    assertThat(heard).as("seed %d", seed).containsExactly(UNREACHABLE);
                }
                all.addAll(heard);
            }
        }
        assertThat(Collections.frequency(all, ARRIVED))
                .isGreaterThan(300)
                .isGreaterThan(3 * Collections.frequency(all, STUCK));
        assertThat(Collections.frequency(all, LINK)).isGreaterThan(20);
    }

    @Test
    void oneCrossesABridgeWhileAnotherPassesUnderAndNeitherIsDelayed() {
        start("#3#", "4f4", "#3#");
        GridWalker over = add(0, 1, 0);
        GridWalker under = add(1, 0, 0);
        over.walkTo(at(2, 1), WALK);
        under.walkTo(at(1, 2), WALK);
        run(0.25);
        assertThat(over.position().distanceTo(new Vec3(24, 4, 24))).isLessThan(1e-9);
        assertThat(under.position().distanceTo(new Vec3(24, 3, 24))).isLessThan(1e-9);
        assertThat(under.velocity()).isEqualTo(new Vec3(0, 0, 64));
        run(0.3);
        assertThat(events.values()).containsOnly(List.of(ARRIVED));
    }

    @Test
    void oneWithNoLevelOnABridgeBlocksBoth() {
        start("#3#", "4f4", "#3#");
        add(1, 1, 0);
        GridWalker over = add(0, 1, 0);
        over.walkTo(at(2, 1), WALK);
        run(2.9);
        assertThat(events.get(over)).isEmpty();
        run(10);
        assertThat(events.get(over)).containsExactly(STUCK);
    }

    @Test
    void twoWhoMeetInACorridorPassIfThereIsARecessAndAreStuckIfNot() {
        assertThat(swapEnds("33333333", "##3#####")).containsOnly(List.of(ARRIVED));
        assertThat(swapEnds("33333333", "#####3##")).containsOnly(List.of(ARRIVED));
        assertThat(swapEnds("33", "33")).containsOnly(List.of(ARRIVED));
        assertThat(swapEnds("33333333")).containsOnly(List.of(STUCK));
    }

    @Test
    void thoseWithOneGoalGatherRoundIt() {
        start(Collections.nCopies(21, "3".repeat(21)).toArray(String[]::new));
        for (int y = 0; y < 21; y++) {
            add(0, y, 3).walkTo(at(12, 10), WALK);
        }
        run(30);
        assertThat(events.values()).allMatch(heard -> heard.contains(ARRIVED));
        assertThat(events.keySet())
                .anyMatch(walker -> walker.position().equals(new Vec3(200, 3, 168)))
                .allMatch(walker -> placeOf(walker).cellsTo(new Place(12, 10, 3)) <= 5);
    }

    @Test
    void aLongQueueThatIsMovingIsNotStuck() {
        start("3".repeat(60));
        for (int x = 0; x < 25; x++) {
            add(x, 0, 3).walkTo(at(x + 30, 0), WALK);
        }
        run(20);
        assertThat(events.values()).containsOnly(List.of(ARRIVED));
    }

    @Test
    void aWalkerGoesRoundADoorThatClosesAndGivesUpWhenBothHave() {
        start("33333", "3###3", "33333");
        GridWalker walker = add(0, 0, 3);
        walker.walkTo(at(4, 0), WALK);
        run(0.1);
        long door = close(3, 0);
        run(1.4);
        assertThat(placeOf(walker)).isEqualTo(new Place(2, 2, 3));
        close(4, 1);
        run(0.5);
        assertThat(events.get(walker)).containsExactly(UNREACHABLE);

        room.removeObstacle(door);
        walker.walkTo(at(4, 0), WALK);
        run(3);
        assertThat(events.get(walker)).containsExactly(UNREACHABLE, ARRIVED);
    }

    @Test
    void aFollowerUnderItsLeaderHasNotCaughtUp() {
        start("033", "4f4", "#3#");
        GridWalker leader = add(1, 1, 4);
        GridWalker follower = add(1, 2, 3);
        follower.follow(leader, 16, WALK);
        run(2);
        assertThat(follower.position()).isEqualTo(new Vec3(8, 4, 24));
        crowd.remove(leader.actor);
        run(0.1);
        assertThat(events.get(follower)).containsExactly(ARRIVED, UNREACHABLE);
    }

    @Test
    void aStoppedWalkerFinishesItsStep() {
        start("3333");
        GridWalker walker = add(0, 0, 3);
        walker.walkTo(at(3, 0), WALK);
        run(0.05);
        walker.stop();
        run(1);
        assertThat(walker.position()).isEqualTo(new Vec3(24, 3, 8));
        assertThat(events.get(walker)).isEmpty();
    }

    private List<List<CrowdEvent>> swapEnds(String... rows) {
        start(rows);
        int last = rows[0].length() - 1;
        add(0, 0, 3).walkTo(at(last, 0), WALK);
        add(last, 0, 3).walkTo(at(0, 0), WALK);
        run(15);
        return List.copyOf(events.values());
    }

    private void assertApart() {
        List<Vec3> points = events.keySet().stream().map(GridWalker::position).toList();
        for (int i = 0; i < points.size(); i++) {
            Vec3 one = points.get(i);
            boolean onALane = one.x() % 16 == 8 || one.z() % 16 == 8;
            for (Vec3 other : points.subList(0, i)) {
                boolean level = one.y() == other.y() || one.y() == 0 || other.y() == 0;
                boolean sameCell = (int) (one.x() / 16) == (int) (other.x() / 16)
                        && (int) (one.z() / 16) == (int) (other.z() / 16);
                if (!onALane || (level && sameCell)) {
                    throw new AssertionError(one + " beside " + other);
                }
            }
        }
    }

    private void start(String... rows) {
        start(new Overlay(Level.withoutNavigation(new LayeredLevel(rows).map("test"))));
    }

    private void start(Overlay newRoom) {
        room = newRoom;
        events.clear();
        onMove = walker -> {};
        crowd = new GridCrowd((GridNavigator) room.layered());
    }

    private GridWalker add(int x, int y, int height) {
        RecordingActor actor = new RecordingActor(events.size() + 1, new Place(x, y, height).point()) {
            @Override
            public void steer(Vec3 feet, Vec3 velocity, boolean teleported) {
                super.steer(feet, velocity, teleported);
                onMove.accept(crowd.member(this));
            }
        };
        GridWalker walker = crowd.member(actor);
        events.put(walker, actor.events);
        return walker;
    }

    private long close(int x, int y) {
        return room.addObstacle(new Obstacle.Box(at(x, y), new Vec3(16, 16, 16), 0));
    }

    private void run(double seconds) {
        for (long i = Math.round(seconds / STEP); i > 0; i--) {
            crowd.step(STEP);
            assertApart();
        }
    }

    private static Place placeOf(GridWalker walker) {
        Vec3 point = walker.position();
        return new Place((int) (point.x() / 16), (int) (point.z() / 16), (int) point.y());
    }

    private static Vec3 at(int x, int y) {
        return new Place(x, y, 0).point();
    }
}
