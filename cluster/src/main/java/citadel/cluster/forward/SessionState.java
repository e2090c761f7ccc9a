package citadel.cluster.forward;

import citadel.api.Logic.HandledFrame;
import citadel.api.PlainValue;
import citadel.engine.session.Session;
import citadel.engine.sync.ClientSyncState;
import org.jspecify.annotations.Nullable;

/**
 * What travels with a session between two nodes. If a part is null, the receiver keeps what it has.
 *
 * @param data see {@link Session#data}
 * @param syncState the state of replication, which travels only while the session is in no world
 * @param unreported see {@link Session#swapUnreported}
 */
public record SessionState(
        @Nullable PlainValue data,
        @Nullable ClientSyncState syncState,
        @Nullable HandledFrame unreported) {
    public static final SessionState NONE = new SessionState(null, null, null);
}
