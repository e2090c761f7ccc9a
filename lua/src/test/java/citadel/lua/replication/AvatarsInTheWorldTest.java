package citadel.lua.replication;

import static org.assertj.core.api.Assertions.assertThat;

import citadel.engine.maps.LoadedMap;
import citadel.lua.ScriptedEngine;
import citadel.map.Marker;
import citadel.map.Vec3;
import citadel.spatial.Level;
import citadel.testing.SyncClient;
import citadel.testing.TestLevels;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Real clients, who speak centimetres, in a yard of metres with a block from 4 to 6. */
class AvatarsInTheWorldTest {
    private static final LoadedMap YARD = new LoadedMap(
            "yard",
            Level.withoutNavigation(TestLevels.yard().withMarkers(List.of(zone("wire", 2, 0.01), zone("mat", 3, 1)))));

    @RegisterExtension
    final ScriptedEngine engine = new ScriptedEngine().maps(YARD);

    @Test
    void aPlayersMovesFireVolumesAndLeavingTheRoomExits() {
        engine.script("""
                        citadel.on_volume_enter(function(id, marker)
                          print("+" .. marker.name, citadel.actor(id).owner, citadel.actors_near(marker.position, 5)[1] == id)
                        end)
                        citadel.on_volume_exit(function(id, marker) print("-" .. marker.name) end)
                        """).start();
        engine.guest().enter("yard");
        SyncClient player = new SyncClient(engine.guest()).enter("yard").announce(1, at(180, 100));
        player.report(at(220, 100), at(180, 100), at(300, 100)).leave();

        String wire = "+wire\t2\ttrue";
        engine.tick();
        assertThat(engine.printed())
                .containsExactly(wire, "-wire", wire, "-wire", wire, "-wire", "+mat\t2\ttrue", "-mat");
    }

    @Test
    void withNoScriptARoomStillHasItsMapAndItsAvatars() {
        SyncClient watcher =
                new SyncClient(engine.start().guest()).enter("yard").subscribe();
        SyncClient mover = new SyncClient(engine.guest()).enter("yard").announce(1, at(350, 500));
        mover.report(at(450, 500), at(340, 520));

        mover.await(() -> !mover.corrections.isEmpty());
        watcher.awaitSnapshot(snapshot -> snapshot.things().containsKey(mover.id)
                && watcher.sees(mover.id).distanceTo(at(340, 520)) < 1);
        assertThat(mover.corrections.get(0).position()).isEqualTo(at(350, 500));
    }

    private static Marker zone(String name, double x, double width) {
        return new Marker(name, "", new Vec3(x, 1, 1), Marker.Rotation.NONE, new Vec3(width, 2, 2), Map.of());
    }

    private static Vec3 at(double x, double z) {
        return new Vec3(x, 0, z);
    }
}
