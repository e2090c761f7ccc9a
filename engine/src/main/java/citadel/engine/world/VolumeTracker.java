package citadel.engine.world;

import citadel.map.Marker;
import citadel.map.Vec3;
import citadel.spatial.collision.MarkerIndex;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Reports when one world's actors enter and leave marker volumes. */
public final class VolumeTracker implements WorldState.Listener {
    /** Called as an event of the world, so it may run game code. The actor may have been despawned by then. */
    public interface Observer {
        void crossed(WorldActor actor, Marker volume, boolean entered);
    }

    /**
     * The order of crossings at one point. One volume is left before its neighbour is entered, and a volume with no
     * thickness is entered before it is left.
     */
    private enum Kind {
        EXIT,
        ENTRY,
        EXIT_ON_ENTRY
    }

    private record Crossing(double fraction, Kind kind, int volume) {}

    private static final Comparator<Crossing> IN_ORDER = Comparator.comparingDouble(Crossing::fraction)
            .thenComparing(Crossing::kind)
            .thenComparingInt(Crossing::volume);

    private final WorldState world;
    private final MarkerIndex index;
    private final Observer observer;
    /** The volumes that each actor is in. An actor that is in none has no entry. */
    private final Map<WorldActor, Set<Integer>> inside = new HashMap<>();

    private VolumeTracker(WorldState world, MarkerIndex index, Observer observer) {
        this.world = world;
        this.index = index;
        this.observer = observer;
    }

    /** Starts watching. An actor that is already in a volume enters it now. Null if the map has no volumes. */
    public static @Nullable VolumeTracker start(WorldState world, MarkerIndex index, Observer observer) {
        if (!index.hasVolumes()) {
            return null;
        }
        VolumeTracker tracker = new VolumeTracker(world, index, observer);
        world.addListener(tracker);
        world.actors().forEach(tracker::spawned);
        return tracker;
    }

    @Override
    public void spawned(WorldActor actor) {
        sweep(actor, actor.center());
    }

    @Override
    public void teleported(WorldActor actor) {
        sweep(actor, actor.center());
    }

    @Override
    public void moved(WorldActor actor, Vec3 from) {
        sweep(actor, from.plus(actor.center().minus(actor.position())));
    }

    @Override
    public void despawned(WorldActor actor) {
        inside.getOrDefault(actor, Set.of()).forEach(volume -> post(actor, volume, false));
        inside.remove(actor);
    }

    private void sweep(WorldActor actor, Vec3 start) {
        Vec3 end = actor.center();
        Set<Integer> before = inside.getOrDefault(actor, Set.of());
        // This is a set because the index may visit a volume twice.
        Set<Crossing> crossings = new TreeSet<>(IN_ORDER);
        for (int volume : before) {
            addCrossings(volume, true, index.clip(volume, start, end, actor.height()), crossings);
        }
        index.near(start, end, actor.height(), volume -> {
            if (!before.contains(volume)) {
                addCrossings(volume, false, index.clip(volume, start, end, actor.height()), crossings);
            }
        });
        if (!crossings.isEmpty()) {
            apply(actor, crossings);
        }
    }

    private static void addCrossings(
            int volume, boolean wasInside, List<MarkerIndex.Span> spans, Set<Crossing> crossings) {
        if (wasInside && spans.isEmpty()) {
            crossings.add(new Crossing(0, Kind.EXIT, volume));
        }
        for (int i = 0; i < spans.size(); i++) {
            MarkerIndex.Span span = spans.get(i);
            boolean enters = i > 0 || !wasInside;
            if (enters) {
                crossings.add(new Crossing(span.from(), Kind.ENTRY, volume));
            }
            if (span.to() < 1) {
                Kind kind = enters && span.to() == span.from() ? Kind.EXIT_ON_ENTRY : Kind.EXIT;
                crossings.add(new Crossing(span.to(), kind, volume));
            }
        }
    }

    private void apply(WorldActor actor, Set<Crossing> crossings) {
        Set<Integer> volumes = inside.computeIfAbsent(actor, key -> new TreeSet<>());
        for (Crossing crossing : crossings) {
            boolean entered = crossing.kind == Kind.ENTRY;
            if (entered) {
                volumes.add(crossing.volume);
            } else {
                volumes.remove(crossing.volume);
            }
            post(actor, crossing.volume, entered);
        }
        if (volumes.isEmpty()) {
            inside.remove(actor);
        }
    }

    private void post(WorldActor actor, int volume, boolean entered) {
        world.post(() -> observer.crossed(actor, index.marker(volume), entered));
    }
}
