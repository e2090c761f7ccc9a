/** Steps each room's world and connects it to the clients. It implements {@link citadel.api.World}. */
@NullMarked
package citadel.engine.sim;

import org.jspecify.annotations.NullMarked;
