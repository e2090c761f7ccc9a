package citadel.cluster.link;

/**
 * Why a stream has ended.
 *
 * @param reason what was given to {@link LinkStream#close}, or else a sentence for the log
 */
public record StreamEnd(Cause cause, String reason) {
    public enum Cause {
        /** One end closed it, and the other was sent all that came before. */
        CLOSED,
        /** Too much waited for an end that did not consume it. */
        OVERFLOW,
        /** The peer has no such service, or a handler threw. */
        FAILED,
        /** No connection could be made, so the peer has seen nothing of the stream. */
        UNREACHABLE,
        /** The connection closed or fell silent. What was sent last may or may not have arrived. */
        PEER_LOST
    }
}
