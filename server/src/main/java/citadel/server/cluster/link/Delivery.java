package citadel.server.cluster.link;

/** What may become of a message while its stream is behind. Those that arrive do so in the order of sending. */
public enum Delivery {
    /** It arrives, or the stream ends. */
    RELIABLE,
    /** The oldest of these are skipped. */
    SKIPPABLE,
    /** Skipped for a newer one of these, as a snapshot is. */
    LATEST
}
