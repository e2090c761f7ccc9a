package citadel.spatial;

import static org.assertj.core.api.Assertions.assertThat;

import citadel.fixtures.Blockout;
import citadel.fixtures.LayeredLevel;
import citadel.map.Layers;
import citadel.map.MapException;
import citadel.map.Vec3;
import citadel.spatial.movement.Crowd;
import citadel.spatial.movement.WalkOptions;
import org.junit.jupiter.api.Test;

class CrowdMembershipTest {
    @Test
    void aWalkerThatIsRemovedFromANavmeshIsReleased() throws MapException {
        Level level = Level.bake(new Blockout().floor(0, 0, 6, 3, 0).map("floor"));
        assertReleased(level, new Vec3(1, 0, 1), new Vec3(5, 0, 1));
    }

    @Test
    void aWalkerThatIsRemovedFromAGridIsReleased() throws MapException {
        assertReleased(Level.bake(new LayeredLevel("333").map("row")), Layers.point(0, 0, 3), Layers.point(2, 0, 3));
    }

    private static void assertReleased(Level level, Vec3 start, Vec3 goal) {
        RecordingActor actor = new RecordingActor(1, start);
        Crowd crowd = level.rules().newCrowd();
        crowd.add(actor);
        crowd.join(actor, level.navigator(), null);
        crowd.walkTo(actor, goal, WalkOptions.at(1));
        crowd.step(0.2);
        assertThat(actor.isSteered()).isTrue();

        crowd.remove(actor);

        assertThat(actor.isSteered()).isFalse();
    }
}
