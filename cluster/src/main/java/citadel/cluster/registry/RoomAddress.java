package citadel.cluster.registry;

/** Where an open room is. The node may be this one, and the room may have closed since. */
public record RoomAddress(ClusterNode node, long roomId) implements NameLookup {}
