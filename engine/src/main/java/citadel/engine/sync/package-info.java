/** Tells clients of the actors in their room, and moves their avatars as they ask. */
@NullMarked
package citadel.engine.sync;

import org.jspecify.annotations.NullMarked;
