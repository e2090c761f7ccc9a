package citadel.engine.sim;

import citadel.api.World;
import citadel.api.WorldListener;
import citadel.engine.maps.LoadedMap;
import citadel.engine.maps.MapCatalog;
import citadel.engine.maps.MapSource;
import citadel.engine.maps.MapView;
import citadel.engine.room.GameException;
import citadel.engine.room.RoomScope;
import citadel.engine.room.Scope;
import citadel.engine.room.Session;
import citadel.engine.room.Stage;
import citadel.engine.settings.SyncSettings;
import citadel.engine.sync.Replication;
import citadel.engine.world.WorldActor;
import citadel.engine.world.WorldState;
import java.nio.ByteBuffer;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** Keeps one place's world in step with the clock and with its clients. For that place's thread. */
public final class Simulation implements Stage {
    /** A place that is later than this loses the rest, or else catching up would make it later still. */
    private static final double CATCH_UP_SECONDS = 0.25;

    /** Steps that take longer than this together would keep other rooms waiting for the thread. */
    private static final long WAKE_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

    private final Scope scope;
    private final LongSupplier nanoClock;
    private final SyncSettings settings;
    private final WorldState world;
    private final Replication replication;
    private final MapView maps;
    private final CheckedWorld api;
    private long lastStep;
    private boolean wasIdle = true;

    public Simulation(
            Scope scope,
            @Nullable LoadedMap map,
            MapSource source,
            SyncSettings settings,
            WorldLimits limits,
            LongSupplier nanoClock) {
        this.scope = scope;
        this.nanoClock = nanoClock;
        this.settings = settings;
        world = new WorldState(map == null ? null : map.level(), settings.simHz());
        // Or idle guests could take the lobby's every avatar, and all of its script's actors.
        world.limitActors(limits.actorsPerRoom, scope instanceof RoomScope, () -> limits.refused(WorldLimits.ACTORS));
        replication = new Replication(world, scope, settings, limits.replication, nanoClock);
        maps = new MapView(source, map);
        api = new CheckedWorld(world, replication, map, maps, limits);
        lastStep = stepAt(scope.worldNanos());
        world.addListener(replication);
        world.addListener(new WorldState.Listener() {
            @Override
            public void spawned(WorldActor actor) {
                scope.wakeBetweenTicks(true);
            }
        });
    }

    /**
     * The map for a new room, or null if the server has no level of that name, as when only its clients do.
     *
     * @throws GameException if it has one that is skipped or still loading
     */
    public static @Nullable LoadedMap mapForRoom(MapCatalog catalog, String name) throws GameException {
        if (catalog.isUnloaded(name)) {
            throw new GameException("the server has not loaded the room's map");
        }
        return catalog.forRoom(name);
    }

    /** What game logic uses. */
    public World world() {
        return api;
    }

    /** Call it once the game logic has been made. The listener must not throw. */
    public void setListener(WorldListener listener) {
        api.setListener(listener);
    }

    /** Limits how long the events of one step may keep the thread. */
    public void limitEventRounds(long nanos) {
        world.events().limitRounds(nanos, scope::reportOverrun);
    }

    /** Call it after each callback of the game. One callback sees one version of the maps, and no old one stays in memory. */
    public void releaseMaps() {
        maps.release();
    }

    public WorldState state() {
        return world;
    }

    public Replication replication() {
        return replication;
    }

    @Override
    public boolean hasSpaceFor(int players) {
        return replication.hasSpaceFor(players);
    }

    @Override
    public void arrived(Session session) {
        if (settings.enabled()) {
            replication.arrived(session);
        }
    }

    @Override
    public void welcomed(Session session) {
        if (settings.enabled()) {
            replication.welcomed(session);
        }
    }

    @Override
    public void departed(Session session) {
        if (settings.enabled()) {
            replication.departed(session);
        }
    }

    @Override
    public void sessionEnded(Session session) {
        replication.sessionEnded(session);
    }

    @Override
    public void resumed(Session session) {
        replication.resumed(session);
    }

    @Override
    public void receive(Session sender, int kind, ByteBuffer body) {
        if (settings.enabled()) {
            replication.receive(sender, kind, body);
            // Now, so that a client which sends faster than the world steps piles nothing up.
            world.events().fire();
        }
    }

    @Override
    public void advance() {
        long due = stepAt(scope.worldNanos()) - lastStep;
        lastStep += due;
        // An idle place sleeps from tick to tick, and its first actor was not there for all that time.
        long allowed = settings.stepsPerSnapshot() + (wasIdle ? 0 : (long) (CATCH_UP_SECONDS * settings.simHz()));
        long steps = world.isIdle() ? 0 : Math.min(due, allowed);
        world.skip(due - steps);
        long start = nanoClock.getAsLong();
        for (long left = steps - 1; left >= 0; left--) {
            world.step();
            if (world.events().areBehind() || nanoClock.getAsLong() - start > WAKE_NANOS) {
                scope.reportOverrun();
                world.skip(left);
                return;
            }
        }
    }

    @Override
    public void publish() {
        replication.publish();
        wasIdle = world.isIdle();
        scope.wakeBetweenTicks(!wasIdle);
    }

    private long stepAt(long nanos) {
        return Math.round(nanos / 1e9 * settings.simHz());
    }
}
