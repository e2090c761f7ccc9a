/**
 * Lets a client play in a room on another node. A {@link citadel.cluster.forward.Registrar} plugs this into the
 * engine.
 *
 * <p>The client's node has a {@code RemoteRoomProxy}, which owns the session in place of the room. The room's node has a
 * {@code RemoteSession}, which the room treats like any other member. They talk over a {@link
 * citadel.cluster.forward.NodeChannel}. docs/internals/rooms.md describes the steps.
 */
@NullMarked
package citadel.cluster.forward;

import org.jspecify.annotations.NullMarked;
