package citadel.lua;

import citadel.engine.room.Scope;
import citadel.engine.room.Session;
import java.util.Collection;
import java.util.List;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** A place that no client can reach, for running a script without a server. */
class Unattended implements Scope {
    private final LongSupplier nanoClock;

    Unattended(LongSupplier nanoClock) {
        this.nanoClock = nanoClock;
    }

    @Override
    public Collection<Session> members() {
        return List.of();
    }

    @Override
    public @Nullable Session member(long id) {
        return null;
    }

    @Override
    public long worldNanos() {
        return nanoClock.getAsLong();
    }

    /** Nobody waits for a snapshot. */
    @Override
    public void wakeBetweenTicks(boolean wanted) {}

    /** There are no other rooms to protect. */
    @Override
    public void reportOverrun() {}
}
