package citadel.system.movement;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import citadel.engine.maps.LoadedMap;
import citadel.fixtures.Blockout;
import citadel.map.MapException;
import citadel.map.Marker;
import citadel.map.Vec3;
import citadel.spatial.Level;
import citadel.system.TestServer;
import citadel.testing.SyncClient;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.function.DoubleFunction;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/**
 * Clients cheat over real sockets, through a link with delay and jitter. Beside each cheat is the nearest thing that is
 * allowed. The map is in metres: a spawn marker at the origin, and a wall of 4 m at x = 5.
 */
class CheatsTest {
    private static final double REPORT_TIME = 0.05;
    private static final int BOSS = 9;

    private static LoadedMap map;

    @RegisterExtension
    final TestServer server = new TestServer();

    private final List<Player> players = new ArrayList<>();

    @BeforeAll
    static void bake() throws MapException {
        Blockout shapes = new Blockout().floor(-55, -20, 20, 20, 0).box(5, -20, 5.2, 20, 0, 4);
        List<Marker> markers = List.of(Marker.point("start", "spawn", Vec3.ZERO));
        map = new LoadedMap("arena", Level.bake(shapes.map("arena").withMarkers(markers)));
    }

    @Test
    void withNoScriptNobodyFliesHopsTheWallOrDashes() {
        server.maps(map).start();
        Player jumper = player(t -> new Vec3(-t, arc(2.5, t - 1), 0));
        Player flyer = player(t -> new Vec3(0, 3 * t, 0));
        Player hoverer = player(t -> new Vec3(-t, Math.min(2 * t, 2), 0));
        List<Player> hoppers = new ArrayList<>();
        for (double height : List.of(2.6, 3.0, 3.4, 3.8, 4.1, 5.0)) {
            // It is over the wall at the top of its jump.
            hoppers.add(player(t -> new Vec3(4 * t, arc(height, t - 1.275 + Math.sqrt(2 * height / 9.8)), 0)));
        }
        Player sprinter = player(t -> new Vec3(-Math.max(0, 19 * (t - 3)), 0, 0));
        Player dasher = player(t -> new Vec3(t < 3 ? 0 : -49, 0, 0));
        Player dasherInSteps = player(t -> new Vec3(-49 * Math.max(0, Math.min(1, (t - 3) / 0.5)), 0, 0));
        Player silentDasher = player(t -> t < 3 ? null : new Vec3(-49, 0, 0));

        play(4);

        assertThat(jumper.client.corrections).isEmpty();
        assertThat(jumper.track()).anyMatch(point -> point.y() > 2);
        assertThat(flyer.track()).allMatch(point -> point.y() < 3.5);
        assertThat(hoverer.last().y()).isLessThan(0.5);
        assertThat(hoppers).allSatisfy(hopper -> assertThat(hopper.track()).allMatch(point -> point.x() < 5));
        assertThat(sprinter.client.corrections).isEmpty();
        assertThat(sprinter.last().x()).isLessThan(-17);
        // A second of running at the limit is 20 m, and the link may hold reports back for another 0.3 s.
        assertThat(List.of(dasher, dasherInSteps, silentDasher))
                .allSatisfy(cheat -> assertThat(cheat.track()).allMatch(point -> point.x() > -30));
    }

    @Test
    void withNoScriptAClientStartsAtTheSpawnMarkerWhereverItAsks() {
        server.maps(map).start();
        SyncClient client =
                new SyncClient(server.guest()).enter("arena").subscribe().announce(0, new Vec3(1500, 0, 1500));
        client.announce(0, new Vec3(510, 400, 0)).fresh();

        assertThat(client.sees(client.id).length()).isLessThan(1);
    }

    @Test
    void aScriptSaysWhatIsSolidAndWhoMayBeWhat() {
        server.maps(map).script("""
                        citadel.on_match_created(function()
                          citadel.set_player_limits{archetypes = {0, 1}}
                          citadel.spawn_actor{archetype = %d, position = {-5, 0, 0}, radius = 1, height = 3, solid = true}
                        end)
                        """.formatted(BOSS)).start();
        Player intruder = player(t -> new Vec3(-5 * t, 0, 0));
        Player passer = player(t -> new Vec3(-5 * t, 0, Math.min(4 * t, 1.5)));
        new SyncClient(server.guest()).enter("arena").announce(BOSS, Vec3.ZERO);

        play(1.2);

        assertThat(intruder.track()).allMatch(point -> point.x() > -4.1);
        assertThat(passer.client.corrections).isEmpty();
        assertThat(passer.last().x()).isLessThan(-5.5);
        assertThat(passer.client.spawns)
                .filteredOn(spawn -> spawn.archetype() == BOSS)
                .singleElement()
                .matches(spawn -> spawn.owner() == 0);
    }

    /** The height of a jump at a time after it began. */
    private static double arc(double height, double time) {
        double fromTop = time - Math.sqrt(2 * height / 9.8);
        return Math.max(0, height - 9.8 * fromTop * fromTop / 2);
    }

    private Player player(DoubleFunction<Vec3> path) {
        SyncClient client =
                new SyncClient(server.guest()).enter("arena").subscribe().announce(0, Vec3.ZERO);
        players.add(new Player(client, path, new DelayLine<>(new Random(players.size()), 0.075)));
        return players.get(players.size() - 1);
    }

    private void play(double seconds) {
        for (Player player : players) {
            for (double time = 0; time <= seconds; time += REPORT_TIME) {
                Vec3 position = player.path.apply(time);
                if (position != null) {
                    player.link.add(position.times(100), time);
                }
            }
        }
        long start = System.nanoTime();
        await().pollInSameThread().pollInterval(Duration.ofMillis(4)).until(() -> {
            double now = (System.nanoTime() - start) / 1e9;
            players.forEach(player -> player.link.deliver(now, player.client::report));
            return now > seconds + DelayLine.LONGEST;
        });
        players.forEach(player -> player.client.fresh());
    }

    /** @param path gives what it reports at each time, or null for nothing. It ignores corrections. */
    private record Player(SyncClient client, DoubleFunction<Vec3> path, DelayLine<Vec3> link) {
        /** Where the server's snapshots have had it. */
        List<Vec3> track() {
            return client.snapshots.stream()
                    .map(snapshot -> snapshot.things().get(client.id))
                    .filter(Objects::nonNull)
                    .map(thing -> thing.position().times(0.01))
                    .toList();
        }

        Vec3 last() {
            return client.sees(client.id).times(0.01);
        }
    }
}
