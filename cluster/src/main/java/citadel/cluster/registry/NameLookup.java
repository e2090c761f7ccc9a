package citadel.cluster.registry;

/** What came of asking for a name: a room has it, or the caller is to create one. */
public sealed interface NameLookup permits RoomAddress, Reservation {}
