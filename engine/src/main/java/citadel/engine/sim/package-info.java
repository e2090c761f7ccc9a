/** Steps each room's world and connects it to the clients. {@link citadel.engine.sim.Engine} starts a game with such worlds. */
@NullMarked
package citadel.engine.sim;

import org.jspecify.annotations.NullMarked;
