package citadel.server.script;

import citadel.server.room.Scope;
import citadel.server.room.Session;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A place that no client can reach, for running a script without a server. */
class Unattended implements Scope {
    @Override
    public Collection<Session> members() {
        return List.of();
    }

    @Override
    public @Nullable Session member(long id) {
        return null;
    }

    /** There are no other rooms to protect. */
    @Override
    public void reportOverrun() {}
}
