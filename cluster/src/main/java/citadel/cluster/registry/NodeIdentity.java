package citadel.cluster.registry;

import citadel.server.config.Version;
import java.net.InetSocketAddress;
import org.jspecify.annotations.Nullable;

/**
 * What a node says of itself that never changes.
 *
 * @param name its {@code server.node_id}, which several nodes may share
 * @param host with {@code port}, where its link is reached
 * @param fingerprint of its link's certificate
 * @param protocol the version of what it speaks over the link; rooms are placed only among equals
 * @param publicUrl where a client can reach this very node, or null
 * @param version the release that it runs
 */
public record NodeIdentity(
        String name,
        String host,
        int port,
        String fingerprint,
        int protocol,
        @Nullable String publicUrl,
        String version) {
    /** Of a node of this release. */
    public NodeIdentity(
            String name, String host, int port, String fingerprint, int protocol, @Nullable String publicUrl) {
        this(name, host, port, fingerprint, protocol, publicUrl, Version.current());
    }

    /** The link's address, unresolved. */
    public InetSocketAddress linkAddress() {
        return InetSocketAddress.createUnresolved(host, port);
    }
}
