package citadel.cluster.registry;

import org.jspecify.annotations.Nullable;

/**
 * The facts about a node that never change. They are part of the JSON of {@link NodeDescription}.
 *
 * @param name its {@code server.node_id}, which several nodes may share
 * @param host the host of its link
 * @param port the port of its link
 * @param fingerprint that of its link's certificate
 * @param protocol its version of the link protocol. A node places rooms only on nodes with its own version.
 * @param publicUrl where a client can reach this node directly, or null
 * @param version the release that it runs
 */
public record NodeIdentity(
        String name,
        String host,
        int port,
        String fingerprint,
        int protocol,
        @Nullable String publicUrl,
        String version) {}
