package citadel.spatial.internal.body;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import citadel.fixtures.Blockout;
import citadel.fixtures.FlatLevel;
import citadel.map.GameMap;
import citadel.map.MapException;
import citadel.map.Marker;
import citadel.map.Vec3;
import citadel.spatial.Levels;
import citadel.spatial.Overlay;
import citadel.spatial.collision.Obstacle;
import citadel.spatial.movement.MoveLimits;
import citadel.spatial.movement.MoveValidator;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class StartPlacesTest {
    private Overlay room;
    private MoveValidator player;

    /** A thin wall at x = 5, a block from x = -10 to -4, and a ramp. */
    @BeforeEach
    void openYard() throws MapException {
        open(new Blockout()
                .floor(-12, -12, 12, 12, 0)
                .box(5, -5, 5.2, 5, 0, 3)
                .box(-10, -3, -4, 3, 0, 5)
                .ramp(0, 7, 4, 10, 0, 3)
                .map("yard"));
    }

    private void open(GameMap map) throws MapException {
        room = new Overlay(Levels.bake(Levels.withCellsPerRadius(map, 2)));
        player = room.rules().newMoveValidator(MoveLimits.defaultFor(room.collision()), Vec3.ZERO, 0);
    }

    @Test
    void aFreePlaceIsKeptForFeetOrACentreOnTheGroundOrInTheAir() {
        for (Vec3 free : List.of(Vec3.ZERO, new Vec3(4.7, 0.9, 0), new Vec3(2, 1.5, 8), new Vec3(1, 30, 1))) {
            assertThat(player.freePlaceNear(free)).isEqualTo(free);
        }
    }

    @Test
    void aPlaceInASolidBecomesTheNearestFreeOne() {
        assertThat(player.freePlaceNear(new Vec3(5.05, 0, 0)).distanceTo(new Vec3(4.7, 0, 0)))
                .isLessThan(0.05);
        assertThat(player.freePlaceNear(new Vec3(-6, 0, 0)).distanceTo(new Vec3(-3.7, 0, 0)))
                .isLessThan(0.05);
        assertThat(player.freePlaceNear(new Vec3(0, -0.6, 0)).y()).isCloseTo(0, within(0.01));

        room.addObstacle(new Obstacle.Box(new Vec3(0, 2, 0), new Vec3(2, 4, 4), 0));
        assertThat(player.freePlaceNear(new Vec3(0.5, 0, 0)).distanceTo(new Vec3(1.3, 0, 0)))
                .isLessThan(0.05);
        room.putSolidActor(7, new Vec3(0, 1.5, -8), 1, 3);
        assertThat(player.freePlaceNear(new Vec3(0, 0, -8)).distanceTo(new Vec3(0, 0, -8)))
                .isBetween(1.3, 1.6);
    }

    @Test
    void aRoomWhoseFacesAreWoundOutwardsIsNoSolid() throws MapException {
        open(new Blockout()
                .floor(-8, -8, 8, 8, 0)
                .box(-8, -8, 8, 8, 0, 4)
                .box(-8, -8, 8, 8, 4, 4.1)
                .map("hall")
                .withMarkers(List.of(Marker.point("start", "spawn", Vec3.ZERO))));
        assertThat(player.freePlaceNear(new Vec3(1, 0, 1))).isEqualTo(new Vec3(1, 0, 1));
    }

    @Test
    void aClientStartsOnlyOnTheGround() {
        assertThat(player.startFor(new Vec3(1, 0.96, 1))).isEqualTo(new Vec3(1, 0.96, 1));
        assertThat(player.startFor(new Vec3(1, 30, 1)).distanceTo(new Vec3(1, 0, 1)))
                .isLessThan(0.01);
        assertThat(player.startFor(new Vec3(40, 0, 0)).x()).isBetween(11.0, 12.0);
        assertThat(player.startFor(new Vec3(1, -20, 1)).y()).isCloseTo(0, within(0.2));
    }

    @Test
    void onAFlatMapAWallsInsideIsNotFree() throws MapException {
        open(FlatLevel.of(List.of("...", ".#.", "...")));
        assertThat(player.freePlaceNear(new Vec3(16, 0, 16))).isEqualTo(new Vec3(16, 0, 16));
        // The wall's tile is from 32 to 64, and the player's radius is 8.
        assertThat(player.freePlaceNear(new Vec3(44, 0, 48)).distanceTo(new Vec3(24, 0, 48)))
                .isLessThan(1);
    }
}
