package citadel.cluster.link;

import java.net.InetSocketAddress;
import java.time.Duration;

/**
 * The settings of a node's links.
 *
 * @param silence after which a peer counts as lost
 * @param handshake allowed from the start of a connection to the end of its greeting
 * @param bufferBytes for the waiting messages of all streams
 * @param protocol the version that peers must share
 */
public record LinkOptions(
        InetSocketAddress bind, Duration silence, Duration handshake, long bufferBytes, int protocol) {
    /** A process's first handshake loads and runs much cold code. */
    private static final Duration LEAST_HANDSHAKE = Duration.ofSeconds(5);

    private static final int LINGER_SILENCES = 4;

    public static LinkOptions of(InetSocketAddress bind, Duration silence, long bufferBytes) {
        Duration handshake = silence.compareTo(LEAST_HANDSHAKE) > 0 ? silence : LEAST_HANDSHAKE;
        return new LinkOptions(bind, silence, handshake, bufferBytes, Links.PROTOCOL);
    }

    /** How long a closed stream waits for the credit to send its last messages. */
    Duration linger() {
        return silence.multipliedBy(LINGER_SILENCES);
    }
}
