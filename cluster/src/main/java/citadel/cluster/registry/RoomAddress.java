package citadel.cluster.registry;

/** Where an open room is. The node may be this one, and the room may have closed since. */
public record RoomAddress(Node node, long roomId) implements Lookup {}
