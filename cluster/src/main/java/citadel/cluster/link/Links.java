package citadel.cluster.link;

import java.net.InetSocketAddress;
import java.util.Optional;
import java.util.concurrent.CompletionStage;
import java.util.function.Function;

/**
 * A node's links to the others. Safe on any thread; only {@link #close} blocks.
 *
 * <p>To assemble one: {@code new LinkPort(LinkOptions.of(bind, silence, bufferBytes), metrics)}, publish its {@link
 * #address}, {@link #fingerprint} and {@link #PROTOCOL}, {@link #serve} each service, and {@link #start}.
 */
public interface Links extends AutoCloseable {
    /** Nodes link only if theirs are equal. Raise it with any change to the frames, or to a service's messages. */
    int PROTOCOL = 1;

    /** Where it listens, with the real port. */
    InetSocketAddress address();

    /** The SHA-256 of this process's certificate, as 64 hexadecimal digits in lower case. */
    String fingerprint();

    /** Accepts the streams of a service. The acceptor runs on a network thread, and may send at once. */
    void serve(String service, Function<LinkStream, StreamHandler> acceptor);

    /** Lets these peers in. One that calls earlier waits for this. */
    void start(Peers peers);

    /** The peer whose fingerprint starts with these 12 digits, if this node has ever heard of it. */
    CompletionStage<Optional<Peer>> find(String tag);

    /**
     * Opens a stream, and a connection if there is none. It can be sent to at once, and costs no round trip. A failure
     * goes to {@link StreamHandler#onEnd}.
     *
     * @param handler is applied on this thread, before anything can happen to the stream
     */
    LinkStream open(Peer peer, String service, Function<LinkStream, StreamHandler> handler);

    /** Sends what can go at once, and hangs up. Streams end with {@code PEER_LOST}, here and at the peers. */
    @Override
    void close();
}
