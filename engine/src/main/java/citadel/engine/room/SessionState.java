package citadel.engine.room;

import citadel.api.Logic.HandledFrame;
import citadel.api.PlainValue;
import org.jspecify.annotations.Nullable;

/**
 * What goes with a session when it is handed to another node. A part that is null stays there as it is.
 *
 * @param data see {@link Session#data}
 * @param syncState see {@link Session#syncState}; it travels only while the session is on no stage
 * @param unreported the frame that has set the session on its way
 */
public record SessionState(
        @Nullable PlainValue data,
        @Nullable Object syncState,
        @Nullable HandledFrame unreported) {
    public static final SessionState NONE = new SessionState(null, null, null);
}
