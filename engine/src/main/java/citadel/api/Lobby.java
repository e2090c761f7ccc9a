package citadel.api;

/**
 * Where players are while they are in no room, as the {@link LobbyLogic} sees it. Each node has one lobby. Its {@link
 * #players()} are all the node's connections, so a broadcast from here also reaches those who are in rooms.
 */
public interface Lobby extends Scope {}
