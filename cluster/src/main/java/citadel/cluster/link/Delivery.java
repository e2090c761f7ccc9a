package citadel.cluster.link;

import citadel.server.net.Backlog;

/** What may become of a message while its stream is behind. Those that arrive do so in the order of sending. */
public enum Delivery {
    /** It arrives, or the stream ends. */
    RELIABLE,
    /** The oldest of these are skipped. */
    SKIPPABLE,
    /** Skipped for a newer one of these, as a snapshot is. */
    LATEST;

    /** For a frame to a client, as its own connection would treat it. */
    public static Delivery of(byte[] frame, boolean reliable) {
        return reliable ? RELIABLE : Backlog.isSnapshot(frame) ? LATEST : SKIPPABLE;
    }
}
