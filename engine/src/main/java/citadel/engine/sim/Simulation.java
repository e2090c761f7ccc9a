package citadel.engine.sim;

import citadel.api.World;
import citadel.engine.maps.LoadedMap;
import citadel.engine.maps.MapSource;
import citadel.engine.maps.MapView;
import citadel.engine.session.RoomServices;
import citadel.engine.session.Session;
import citadel.engine.settings.SyncSettings;
import citadel.engine.sync.Replication;
import citadel.engine.world.WorldActor;
import citadel.engine.world.WorldState;
import java.nio.ByteBuffer;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** Advances the world of one room, or of the lobby, by the clock, and connects it to the clients. Use it on that room's thread. */
public final class Simulation {
    /** The most time that a late room makes up. Catching up on more would make it later still. */
    private static final double CATCH_UP_SECONDS = 0.25;

    /** The most real time that the steps of one wake-up may take, since other rooms wait for the thread. */
    private static final long WAKE_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

    private final RoomServices scope;
    private final LongSupplier nanoClock;
    private final SyncSettings settings;
    private final WorldState world;
    private final Replication replication;
    private final MapView maps;
    private final CheckedWorld api;
    private long lastStep;
    private boolean wasIdle = true;

    public Simulation(
            RoomServices scope,
            @Nullable LoadedMap map,
            MapSource source,
            SyncSettings settings,
            WorldLimits limits,
            LongSupplier nanoClock) {
        this.scope = scope;
        this.nanoClock = nanoClock;
        this.settings = settings;
        world = new WorldState(map == null ? null : map.level(), settings.simHz());
        // Avatars do not count in the lobby, or idle guests could use up the limit for the game and for everyone.
        world.limitActors(limits.actorsPerRoom, !scope.isLobby(), () -> limits.refused(WorldLimits.ACTORS));
        world.setThreadCheck(scope::checkThread);
        replication = new Replication(world, scope, settings, limits.replication, nanoClock);
        maps = new MapView(source, map);
        api = new CheckedWorld(world, replication, map, maps, limits);
        lastStep = stepAt(scope.worldNanos());
        world.platforms().beforeChange(this::wake);
        world.addListener(replication);
        world.addListener(new WorldState.Listener() {
            @Override
            public void spawned(WorldActor actor) {
                scope.wakeBetweenTicks(true);
            }

            @Override
            public void propertyChanged(@Nullable WorldActor actor) {
                scope.wakeBetweenTicks(true);
            }
        });
    }

    public World world() {
        return api;
    }

    /** Call it once the game logic has been made. It turns off the events that the logic has no hook for, since they cost time. */
    public void start(boolean hearsNpcs, boolean hearsVolumes) {
        api.start(hearsNpcs, hearsVolumes);
    }

    /** Call it when game code has returned. Until then its queries see one version of the maps, which stays in memory. */
    public void releaseMaps() {
        maps.release();
    }

    public WorldState state() {
        return world;
    }

    public Replication replication() {
        return replication;
    }

    /** Takes a client's frame about its avatar or its snapshots. */
    public void receive(Session sender, int kind, ByteBuffer body) {
        if (settings.enabled()) {
            world.platforms().settle();
            replication.receive(sender, kind, body);
            // Fire them now, so that events do not pile up when a client sends faster than the world steps.
            world.events().fire();
            if (replication.isBehind()) {
                scope.wakeBetweenTicks(true);
            }
        }
    }

    /** Catches up with {@link RoomServices#worldNanos}. The logic's tick follows if one is due, then {@link #publish}. */
    public void advance() {
        long due = stepAt(scope.worldNanos()) - lastStep;
        lastStep += due;
        // An idle room sleeps between ticks. It must not catch up on that time, since its first actor is new.
        long allowed = settings.stepsPerSnapshot() + (wasIdle ? 0 : (long) (CATCH_UP_SECONDS * settings.simHz()));
        long steps = world.isIdle() ? 0 : Math.min(due, allowed);
        world.skip(due - steps);
        long start = nanoClock.getAsLong();
        for (long left = steps - 1; left >= 0; left--) {
            world.step();
            if (world.events().isBehind() || nanoClock.getAsLong() - start > WAKE_NANOS) {
                scope.reportOverrun();
                world.skip(left);
                return;
            }
        }
    }

    /** Sends the snapshots that are due. */
    public void publish() {
        world.platforms().settle();
        replication.publish();
        wasIdle = world.isIdle();
        // Properties go out with the snapshots, even in a room that has no actors.
        scope.wakeBetweenTicks(!wasIdle || replication.isBehind() || world.hasUsedProperties());
    }

    /** An idle room sleeps between ticks, so its world's tick may be old. */
    private void wake() {
        if (wasIdle) {
            long due = stepAt(scope.worldNanos()) - lastStep;
            lastStep += due;
            world.skip(due);
        }
        scope.wakeBetweenTicks(true);
    }

    private long stepAt(long nanos) {
        return Math.round(nanos / 1e9 * settings.simHz());
    }
}
