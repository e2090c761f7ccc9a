/**
 * What Redis decides: which nodes are alive, which room has which name, and ids. {@link
 * citadel.cluster.registry.Registry} is the way in, and {@code registry.lua} is the half that Redis runs.
 */
@NullMarked
package citadel.cluster.registry;

import org.jspecify.annotations.NullMarked;
