package citadel.spatial.internal.body;

import static citadel.spatial.internal.body.Reporter.arc;
import static citadel.spatial.movement.MoveVerdict.ACCEPTED;
import static citadel.spatial.movement.MoveVerdict.TOO_FAST;
import static citadel.spatial.movement.MoveVerdict.UNSUPPORTED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import citadel.fixtures.Blockout;
import citadel.map.GameMap;
import citadel.map.MapException;
import citadel.map.Marker;
import citadel.map.OffMeshLink;
import citadel.map.Vec3;
import citadel.spatial.Level;
import citadel.spatial.Levels;
import citadel.spatial.collision.Obstacle;
import citadel.spatial.movement.MoveLimits;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** Each test runs for a client that reports its feet, and for one that reports the centre of Unreal's capsule. */
@ParameterizedClass
@ValueSource(doubles = {0, 0.98})
class SupportCheckTest {
    private static final double G = 9.8;

    private final double lift;
    private Reporter player;

    SupportCheckTest(double lift) {
        this.lift = lift;
    }

    private static Blockout floor() {
        return new Blockout().floor(-100, -20, 100, 20, 0);
    }

    private static Vec3 at(double x, double y) {
        return new Vec3(x, y, 0);
    }

    private void start(Blockout level, Vec3 feet) {
        start(level.map("level"), feet);
    }

    /** It shuffles on the spot first, so that the server has seen which point it reports. */
    private void start(GameMap map, Vec3 feet) {
        player = new Reporter(Level.withoutNavigation(map), lift, feet);
        player.assertFollows(0.2, 20, t -> feet.plus(new Vec3(0, 0, 0.02 - t / 10)));
    }

    @Test
    void hopsPassThoughNoReportIsOnTheGround() {
        for (double[] starter : new double[][] {{2.5, G}, {1.2, 15}, {1.03, G}, {2.6, 30}}) {
            for (int rate : new int[] {10, 20, 60}) {
                start(floor(), at(-90, 0));
                double period = 2 * Math.sqrt(2 * starter[0] / starter[1]);
                player.assertFollows(18, rate, t -> at(10 * t - 90, arc(starter[0], starter[1], t % period)));
            }
        }
    }

    @Test
    void hopsPassFromPostToPostThoughNoReportIsOverOne() {
        double period = 2 * Math.sqrt(2 * 2.5 / G);
        Blockout posts = floor();
        for (int post = 0; post <= 8; post++) {
            double x = 19 * period * post - 90;
            posts.box(x - 0.05, -0.05, x + 0.05, 0.05, 0, 10);
        }
        start(posts, at(-90, 10));
        player.assertFollows(8 * period - 0.1, 10, t -> at(19 * t - 90, 10 + arc(2.5, G, t % period)));
    }

    @Test
    void aPlayerStandsOnItsRimAndOnAFenceAndJumpsFromThere() {
        for (Vec3 perch : List.of(at(0.4, 5.75), new Vec3(0.28, 5.75, 2.28), at(10.2, 5.95))) {
            start(floor().box(-4, -2, 0, 2, 0, 6).box(10, -9, 10, 9, 0, 6), perch);
            player.assertFollows(5, 20, t -> perch);
            player.assertFollows(1.4, 20, t -> perch.plus(at(0, arc(2.5, G, t))));
        }
    }

    @Test
    void aJumpJustAfterLeavingAnEdgePasses() {
        for (double ledge : new double[] {0.4, 0.85, 1.5, 30}) {
            start(floor().box(-4, -2, 0, 2, 0, ledge), at(0, ledge));
            player.assertFollows(0.15, 60, t -> at(0.4 + 5 * t, ledge - G * t * t / 2));
            player.assertFollows(1.4, 60, t -> at(1.15 + 5 * t, ledge - 0.11 + arc(2.6, G, t)));
        }
    }

    @Test
    void aLongFallPassesAtACappedSpeed() {
        start(floor(), Vec3.ZERO);
        player.place(at(0, 600));
        player.pause(4);
        player.assertFollows(30, 10, t -> at(0, t < 2 ? 600 - 5 * t * t : 620 - 20 * t));
    }

    @Test
    void aPlayerMayRestOnASteepSlopeOrSlideDownItSlowly() {
        start(floor().ramp(0, -5, 10, 5, 0, 20).ramp(-10, -5, 0, 5, 20, 0), at(8, 16.4));
        player.assertFollows(5, 20, t -> at(8, 16.4));
        player.assertFollows(16, 20, t -> at(8 - t / 2, 16.4 - t));
        player.assertFollows(5, 20, t -> at(0, 0.4));
    }

    @Test
    void aJumpThatIsTooHighIsRefused() {
        start(floor(), Vec3.ZERO);
        assertThat(player.refusedAt(2, 20, t -> at(t, arc(3.1, G, t)))).isLessThan(0.8);
        assertThat(player.report(at(0.7, 3.1))).isEqualTo(UNSUPPORTED);

        start(floor(), Vec3.ZERO);
        player.check.setLimits(player.defaults.withJumps(1, G, 0));
        player.assertFollows(0.9, 20, t -> at(t, arc(1, G, t)));
        assertThat(player.refusedAt(2, 20, t -> at(1, arc(1.4, G, t)))).isLessThan(0.6);
    }

    @Test
    void aHoverEndsOnTheGroundAndStaysThereUntilTheClientComesDown() {
        start(floor(), Vec3.ZERO);
        assertThat(player.refusedAt(9, 20, t -> at(t, 2))).isBetween(1.2, 2.0);
        for (int i = 0; i < 200; i++) {
            player.pause(0.05);
            assertThat(player.report(at(2, 2)).isAccepted()).isFalse();
            assertThat(player.feet().y()).isCloseTo(0, within(0.01));
        }
        player.assertFollows(0.1, 20, t -> at(2, 0));
        player.assertFollows(1.4, 20, t -> at(2, arc(2.5, G, t)));
    }

    @Test
    void aGlideIsRefusedUnlessGravityIsThatWeakOrThePlayerMayFly() {
        DoubleFunction<Vec3> glide = t -> at(0.6 + 5 * t, 50 - 0.8 * t * t);
        start(floor().box(-4, -2, 0, 2, 0, 50), at(0, 50));
        assertThat(player.refusedAt(7, 20, glide)).isLessThan(3);

        start(floor().box(-4, -2, 0, 2, 0, 50), at(0, 50));
        player.check.setLimits(player.defaults.withJumps(2.6, 1.6, 0));
        player.assertFollows(7, 20, glide);

        start(floor(), Vec3.ZERO);
        player.check.setLimits(player.defaults.withFly(true));
        player.assertFollows(7, 20, t -> at(t, 3 * t));
        player.check.setLimits(player.defaults);
        assertThat(player.refusedAt(7, 20, t -> at(7, 21))).isBetween(1.0, 3.0);
    }

    @Test
    void aFastFallSavesUpNoHover() {
        start(floor(), Vec3.ZERO);
        player.place(at(0, 3000));
        player.assertFollows(20, 20, t -> at(0, 3000 - 5 * t * t));
        assertThat(player.refusedAt(60, 20, t -> at(0, 1000))).isLessThan(2.5);
    }

    @Test
    void jumpsInTheAirAreCounted() {
        // A jump begins every 0.9 s, each from a little below the top of the last.
        DoubleFunction<Vec3> chain = t -> at(t, Math.floor(t / 0.9) * arc(2.5, G, 0.9) + arc(2.5, G, t % 0.9));
        for (int allowed = 0; allowed <= 2; allowed++) {
            start(floor(), Vec3.ZERO);
            player.check.setLimits(player.defaults.withJumps(2.6, G, allowed));
            assertThat(player.refusedAt(9, 20, chain)).isBetween(0.9 * (allowed + 1), 0.9 * (allowed + 1) + 0.4);
        }
    }

    @Test
    void aSecondJumpIsRefusedEvenIfItIsNoHigherThanTheFirst() {
        start(floor(), Vec3.ZERO);
        assertThat(player.refusedAt(2, 60, t -> at(t, t < 1.15 ? arc(2.5, G, t) : 1.57 + arc(1, G, t - 1.15))))
                .isBetween(1.15, 1.35);
    }

    @Test
    void touchingAWallOrASteepSlopeGivesNoNewJump() {
        Blockout blocks = floor();
        for (int row = 0; row < 20; row++) {
            blocks.box(1, -2, 2, 2, row, row + 1);
        }
        start(blocks, Vec3.ZERO);
        assertThat(player.refusedAt(9, 20, t -> at(0.84, 2 * t))).isLessThan(1.6);
        for (double degrees : new double[] {50, 60, 80}) {
            double gradient = Math.tan(Math.toRadians(degrees));
            start(floor().ramp(0, -5, 20 / gradient, 5, 0, 20), at(-0.3, 0));
            assertThat(player.refusedAt(9, 20, t -> at(2 * t / gradient - 0.3, 2 * t)))
                    .isLessThan(1.6);
        }
        start(floor().ramp(0, -5, 20, 5, 0, 20), at(-0.3, 0));
        player.assertFollows(9, 20, t -> at(2 * t, 2 * t + 0.15));
    }

    @Test
    void aSilentPlayerFallsAndItsClientCanGoOnFromThere() {
        start(floor(), Vec3.ZERO);
        player.assertFollows(0.7, 20, t -> at(t, arc(2.5, G, t)));
        player.pause(1);
        assertThat(player.feet().y()).isCloseTo(2.5, within(0.01));
        player.pause(1);
        assertThat(player.feet().y()).isCloseTo(0, within(0.01));
        player.pause(10);
        assertThat(player.corrections).isEqualTo(1);
        player.assertFollows(1.4, 20, t -> at(0.7, arc(2.5, G, t)));
    }

    @Test
    void overAnAbyssAClientThatFollowsItsCorrectionFallsOnUnrefused() {
        start(floor(), Vec3.ZERO);
        player.place(at(0, 300));
        assertThat(player.refusedAt(9, 20, t -> at(0, 300))).isLessThan(2.5);
        double corrected = player.feet().y();
        assertThat(corrected).isLessThan(285);
        player.pause(0.6);
        player.assertFollows(6, 20, t -> at(0, corrected - G * t * t / 2));
    }

    @Test
    void aSilentPlayerStaysOnAnObstacleAndFallsWhenThatIsRemoved() {
        start(floor(), Vec3.ZERO);
        long bridge = player.room.addObstacle(new Obstacle.Box(at(0, 7.5), new Vec3(2, 1, 2), 0));
        player.place(at(0, 8));
        player.assertFollows(0.1, 20, t -> at(t, 8));
        player.pause(20);
        assertThat(player.feet().y()).isCloseTo(8, within(1e-9));
        player.room.removeObstacle(bridge);
        player.pause(4);
        assertThat(player.feet().y()).isCloseTo(0, within(0.01));
    }

    @Test
    void aLadderHoldsWhoeverTouchesItAndWaterWhoeverIsInIt() {
        Marker ladder = new Marker("", "Ladder", at(0.98, 5), Marker.Rotation.NONE, new Vec3(0.04, 10, 0.5), Map.of());
        Marker pool = new Marker("", "WATER", at(-20, 5), Marker.Rotation.NONE, new Vec3(10, 10, 10), Map.of());
        GameMap map = floor().box(1, -5, 5, 5, 0, 10).map("level").withMarkers(List.of(ladder, pool));
        start(map, at(0.58, 0));
        player.assertFollows(10, 20, t -> at(0.58, t));
        assertThat(player.refusedAt(9, 20, t -> at(0.58, 10 + 3 * t))).isLessThan(1.1);

        start(map, new Vec3(0.58, 0, 1));
        assertThat(player.refusedAt(9, 20, t -> new Vec3(0.58, t, 1))).isLessThan(3);

        start(map, at(-20, 0));
        player.assertFollows(9, 20, t -> at(-20, t));
        player.assertFollows(5, 20, t -> at(-20, 9));
        assertThat(player.refusedAt(9, 20, t -> at(-20 + 5 * t, 9))).isBetween(2.0, 4.0);
    }

    @Test
    void aLinkIsNoLineToFlyAlong() {
        start(floor().box(10, -5, 15, 5, 0, 12), Vec3.ZERO);
        player.room.addLink(new OffMeshLink(Vec3.ZERO, at(10, 12), true, 1));
        assertThat(player.refusedAt(10, 20, t -> at(t, 1.2 * t))).isLessThan(3);
    }

    @Test
    void anImpulseAllowsItsHeightAndDistanceOnceEvenWithAJumpAndADelay() {
        start(floor(), at(-90, 0));
        player.check.setLimits(player.defaults.withSpeed(5));
        player.check.impulse(at(25, 12), player.now());
        player.assertFollows(0.9, 20, t -> at(-90, 0));
        double height = Math.pow(12 + 7, 2) / (2 * G);
        double flight = 2 * 19 / G;
        player.assertFollows(flight + 0.3, 20, t -> at(30 * t - 90, Math.max(0, arc(height, G, t))));
        Vec3 landed = player.feet();
        player.assertFollows(4, 20, t -> landed);
        assertThat(player.report(landed.plus(at(3, 0)))).isEqualTo(TOO_FAST);
        assertThat(player.report(landed)).isEqualTo(ACCEPTED);
        assertThat(player.refusedAt(2, 20, t -> landed.plus(at(0, arc(3.1, G, t)))))
                .isLessThan(0.8);

        start(floor(), Vec3.ZERO);
        player.check.impulse(at(0, 12), player.now());
        assertThat(player.refusedAt(4, 20, t -> at(0, arc(height + 1, G, t)))).isLessThan(2);
    }

    @Test
    void anImpulseCannotBeSavedUpBySilenceOrByStayingOnTheGround() {
        start(floor(), at(-90, 0));
        player.check.impulse(at(50, 0), player.now());
        player.pause(60);
        assertThat(player.report(at(-60, 0))).isEqualTo(TOO_FAST);

        start(floor(), at(-90, 0));
        for (int hit = 0; hit < 20; hit++) {
            player.check.impulse(at(5, 3), player.now());
            player.assertFollows(1.5, 20, t -> at(-90, 0));
        }
        // The last two may count, which with a jump make 30 m/s along the ground and 13 m/s upwards.
        player.check.impulse(at(5, 3), player.now());
        assertThat(player.report(at(-77, 0))).isEqualTo(TOO_FAST);
        assertThat(player.refusedAt(2, 20, t -> at(-90, 10 * t))).isLessThan(1);
    }

    @Test
    void comingBackGivesNoTimeToTravel() {
        start(floor(), at(-90, 0));
        for (int round = 0; round < 20; round++) {
            player.report(player.feet().plus(at(5, 0)));
            player.place(player.feet());
        }
        assertThat(player.feet().x()).isCloseTo(-85, within(1e-9));
    }

    @Test
    void aPlayerThatKeepsStillMustBeWithinAStepOfTheGround() {
        start(floor(), Vec3.ZERO);
        player.assertFollows(1, 20, t -> at(5 * t, 0));
        player.assertFollows(10, 20, t -> at(5, 0.3));
        player.assertFollows(5, 20, t -> at(5 + 2 * t, 0.8));
        assertThat(player.refusedAt(9, 20, t -> at(15, 0.8))).isLessThan(3.5);
        assertThat(player.feet().y()).isCloseTo(0, within(0.01));

        player.assertFollows(0.5, 20, t -> at(15, 0.8 * Math.min(1, 2 * t)));
        player.pause(6);
        assertThat(player.feet().y()).as("and so must a silent one").isCloseTo(0, within(0.01));
    }

    @Test
    void theHeightOfACrateCannotBeCarriedToAWall() {
        start(floor().box(-62, -1, -60, 1, 0, 1.3), at(-61, 1.3));
        player.assertFollows(1.4, 10, t -> at(15 * t - 61, 0.8));
        assertThat(player.refusedAt(1, 20, t -> at(-40, 0.8 + (3.3 - lift) * Math.min(1, 2 * t))))
                .isNotNaN();
    }

    /** At 20 m/s the highest jump carries 29 m. */
    @Test
    void aDelayAddsNothingToTheLengthOfAJump() {
        for (double width : new double[] {29, 42}) {
            start(floor().box(-4, -2, 0, 2, 0, 50), at(0, 50));
            player.assertFollows(0.1, 20, t -> at(0.6, 52));
            player.pause(1);
            player.report(at(20, 52));
            player.pause(1.1);
            assertThat(player.report(at(width - 1, 50))).isEqualTo(width < 30 ? ACCEPTED : UNSUPPORTED);
        }
    }

    /** The lower of two rows of blocks stands out by 1 cm. */
    @Test
    void aDropDoesNotEndAtASeamInAWall() {
        start(floor().box(0, -2, 1, 2, 0, 2).box(0.01, -2, 1, 2, 2, 20), at(-1, 0));
        player.report(at(-0.142, 2.7 - lift));
        player.pause(0.05);
        assertThat(player.report(at(-0.142, 2.3 - lift))).isEqualTo(ACCEPTED);
        player.pause(10);
        assertThat(player.feet().y()).isCloseTo(0, within(0.01));
    }

    @Test
    void aPlayerWhoseHeadIsInACeilingStaysUnderItWhenItsSizeChangesOrItComesBack() {
        start(floor().floor(-5, -5, 5, 5, 2.5), Vec3.ZERO);
        player.assertFollows(0.5, 20, t -> at(0, (2.19 - lift) * 2 * t));
        assertThat(player.check.startFor(player.check.position()).y()).isLessThan(1.1);
        assertThat(player.check.freePlaceNear(player.check.position()).y()).isLessThan(1.1);

        player.check.setLimits(new MoveLimits(20, 0.3, 1.7, false, 2.6, G, 0, false, 1));
        assertThat(player.check.centre().y()).isLessThan(2.5);
    }

    @Test
    void aSilentPlayerFallsSoonAfterItMayNoLongerFly() {
        start(floor(), Vec3.ZERO);
        player.check.setLimits(player.defaults.withFly(true));
        player.assertFollows(2, 20, t -> at(0, 4 * t));
        player.check.setLimits(player.defaults);
        player.pause(4.5);
        assertThat(player.feet().y()).isCloseTo(0, within(0.01));
    }

    @Test
    void aSilentPlayerStaysOnTheGroundAndOnALadder() {
        Marker ladder = new Marker("", "ladder", at(0.5, 5), Marker.Rotation.NONE, new Vec3(0.1, 10, 0.5), Map.of());
        for (Vec3 place : List.of(at(0.1, 7), at(9, 0))) {
            start(floor().map("level").withMarkers(List.of(ladder)), place);
            player.pause(30);
            assertThat(player.feet().distanceTo(place)).isLessThan(1e-9);
            assertThat(player.corrections).isZero();
            player.assertFollows(1.4, 20, t -> place.plus(at(0, arc(2.5, G, t))));
        }
    }

    @Test
    void aClientMayReportTwiceASecond() {
        start(floor().box(20, -5, 60, 5, 0, 2), Vec3.ZERO);
        player.assertFollows(2, 2, t -> at(8 * t, 0));
        player.assertFollows(1, 2, t -> at(16 + 8 * t, arc(2.5, G, t)));
        player.assertFollows(4.5, 2, t -> at(24 + 8 * t, 2));
        player.assertFollows(1, 2, t -> at(60 + 8 * t, Math.max(0, 2 - G * t * t / 2)));
        player.assertFollows(12, 2, t -> at(68 + 2 * t, Math.max(0, arc(2.5, G, t % 1.7))));
    }

    /** A server that stalls reads the reports of that time all at once, and perhaps after it has looked for silent players. */
    @Test
    void aStallOfTheServerWithinTheLagRefusesNoHop() {
        double period = 2 * Math.sqrt(2 * 2.5 / G);
        DoubleFunction<Vec3> hops = t -> at(19 * t - 90, arc(2.5, G, t % period));
        for (int before = 1; before <= 30; before++) {
            start(floor(), at(-90, 0));
            player.assertFollows(before / 20.0, 20, hops);
            player.pause(1);
            for (int late = 1; late <= 20; late++) {
                assertThat(player.report(hops.apply((before + late) / 20.0))).isEqualTo(ACCEPTED);
            }
            double resumed = (before + 20) / 20.0;
            player.assertFollows(2, 20, t -> hops.apply(resumed + t));
            assertThat(player.corrections).isZero();
        }
    }

    @Test
    void aClientThatIgnoresCorrectionsIsNeverWalkedOnToAWallOrIntoTheAir() throws MapException {
        GameMap yard = new Blockout()
                .floor(-6, -6, 12, 6, 0)
                .box(5, -3, 5.2, 3, 0, 2.5)
                .map("yard");
        for (Vec3 claim : List.of(at(5.1, 2.5), at(4.8, 2.5), at(8, 3))) {
            player = new Reporter(Levels.bake(Levels.withCellsPerRadius(yard, 2)), lift, Vec3.ZERO);
            player.check.setLimits(player.defaults.withJumps(0.5, G, 0));
            for (int i = 0; i < 100; i++) {
                player.pause(0.05);
                assertThat(player.report(claim).isAccepted()).isFalse();
            }
        }
    }
}
