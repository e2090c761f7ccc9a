package citadel.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;

import citadel.cluster.link.Delivery;
import citadel.cluster.link.LinkStream;
import citadel.cluster.link.Links;
import citadel.cluster.link.Peer;
import citadel.cluster.link.StreamEnd;
import citadel.cluster.link.StreamHandler;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/**
 * The room names for which {@code citadel.locate} has recently sent a client to this node. If such a room were placed
 * elsewhere, the client would have to be forwarded after all. Thread-safe.
 */
final class ExpectedRooms implements StreamHandler {
    private static final String SERVICE = "expect";
    private static final long LIFETIME_NANOS = TimeUnit.SECONDS.toNanos(10);
    /** Past this many, the oldest name is forgotten. */
    private static final int MAX_NAMES = 10_000;

    private final Links links;
    private final Map<String, Long> expiryByName = new LinkedHashMap<>();

    ExpectedRooms(Links links) {
        this.links = links;
        links.serve(SERVICE, stream -> this);
    }

    void tell(Peer node, String name) {
        LinkStream stream = links.open(node, SERVICE, opened -> this);
        stream.send(0, name.getBytes(UTF_8), Delivery.RELIABLE);
        stream.close("told");
    }

    synchronized void add(String name) {
        expiryByName.remove(name);
        expiryByName.put(name, System.nanoTime() + LIFETIME_NANOS);
        if (expiryByName.size() > MAX_NAMES) {
            expiryByName.remove(expiryByName.keySet().iterator().next());
        }
    }

    /** Whether the name was expected. */
    synchronized boolean remove(String name) {
        Long expiry = expiryByName.remove(name);
        return expiry != null && expiry - System.nanoTime() > 0;
    }

    @Override
    public boolean onMessage(int type, byte[] body) {
        add(new String(body, UTF_8));
        return true;
    }

    /** A lost hint only means that the client is forwarded. */
    @Override
    public void onEnd(StreamEnd end) {}
}
