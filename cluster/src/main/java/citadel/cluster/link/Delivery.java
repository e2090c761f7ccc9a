package citadel.cluster.link;

import citadel.server.net.OutboundFrames;

/** What may become of a message while its stream is behind. Those that arrive do so in the order of sending. */
public enum Delivery {
    /** It arrives, or the stream ends. */
    RELIABLE,
    /** The oldest of these are skipped. */
    SKIPPABLE,
    /** Only the newest of these is kept, as for snapshots. */
    LATEST;

    /** The delivery of a frame to a client, which is the same as on the client's own connection. */
    public static Delivery of(byte[] frame, boolean reliable) {
        return reliable ? RELIABLE : OutboundFrames.isSnapshot(frame) ? LATEST : SKIPPABLE;
    }
}
