package citadel.server.http;

import citadel.engine.settings.Subnet;
import java.net.InetAddress;
import java.util.HashMap;
import java.util.Map;

/** Counts open HTTP connections. Loopback has a limit of its own, so remote clients cannot block a local probe. */
final class ConnectionLimit {
    static final int LOCAL = 256;
    static final int REMOTE = 256;
    static final int TOTAL = LOCAL + REMOTE;
    static final int PER_REMOTE_ADDRESS = 32;

    private final Map<Subnet, Integer> byAddress = new HashMap<>();
    private int local;
    private int remote;

    /** Returns false if the connection would pass a limit. */
    synchronized boolean take(InetAddress address) {
        boolean free = address.isLoopbackAddress()
                ? local < LOCAL
                : remote < REMOTE && byAddress.getOrDefault(Subnet.ofSubscriber(address), 0) < PER_REMOTE_ADDRESS;
        if (free) {
            count(address, 1);
        }
        return free;
    }

    synchronized void release(InetAddress address) {
        count(address, -1);
    }

    private void count(InetAddress address, int change) {
        if (address.isLoopbackAddress()) {
            local += change;
        } else {
            remote += change;
            byAddress.merge(
                    Subnet.ofSubscriber(address), change, (held, added) -> held + added == 0 ? null : held + added);
        }
    }
}
