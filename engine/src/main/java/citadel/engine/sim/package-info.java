/** Runs the world of a room in time and joins it to the clients, with a script or without. */
@NullMarked
package citadel.engine.sim;

import org.jspecify.annotations.NullMarked;
