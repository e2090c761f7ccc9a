package citadel.cluster.link;

import java.net.InetSocketAddress;

/**
 * Another node's process, which its fingerprint alone identifies.
 *
 * @param name for the log
 * @param address of its link port. An unresolved one is looked up for each connection, on a separate thread.
 * @param fingerprint its {@link Links#fingerprint}
 */
public record Peer(String name, InetSocketAddress address, String fingerprint) {}
