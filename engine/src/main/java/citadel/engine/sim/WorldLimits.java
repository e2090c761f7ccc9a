package citadel.engine.sim;

import citadel.engine.settings.LimitSettings;
import citadel.engine.sync.ReplicationBudget;
import java.util.List;
import java.util.function.Consumer;

/** The limits on the worlds of one server. Safe on any thread. */
public final class WorldLimits {
    private static final String ACTORS = "actors_per_room";

    /** The keys under {@code limits}. */
    public static final List<String> KEYS = List.of(ACTORS, ReplicationBudget.LIMIT);

    final int actorsPerRoom;
    final Runnable onTooManyActors;
    final ReplicationBudget replication;

    /** @param refusals takes the key of each limit that refuses something */
    public WorldLimits(LimitSettings limits, Consumer<String> refusals) {
        actorsPerRoom = limits.actorsPerRoom();
        onTooManyActors = () -> refusals.accept(ACTORS);
        replication = new ReplicationBudget(limits.replicationBytes(), () -> refusals.accept(ReplicationBudget.LIMIT));
    }
}
