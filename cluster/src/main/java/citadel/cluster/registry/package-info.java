/**
 * What the nodes share through Redis: which of them are alive, which room has which name, ids, and the room list. Start
 * with {@link citadel.cluster.registry.Registry}; {@code registry.lua} is the half that Redis runs.
 */
@NullMarked
package citadel.cluster.registry;

import org.jspecify.annotations.NullMarked;
