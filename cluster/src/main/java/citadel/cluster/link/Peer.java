package citadel.cluster.link;

import java.net.InetSocketAddress;

/**
 * Another node's process. Its fingerprint alone identifies it, through all its terms.
 *
 * @param name for the log
 * @param address of its link port. If unresolved, it is looked up at each connection, on no caller's thread.
 * @param fingerprint its {@link Links#fingerprint}
 */
public record Peer(String name, InetSocketAddress address, String fingerprint) {}
