package citadel.cluster.registry;

/**
 * How busy a node is.
 *
 * @param players in its rooms, wherever they are connected
 * @param connections of its own clients, wherever they play
 * @param full whether it would refuse another room
 */
public record NodeLoad(int rooms, int players, int connections, boolean full) {}
