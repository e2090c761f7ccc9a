/**
 * Runs a game's logic for the lobby and the rooms. It implements the game-logic half of {@link citadel.api}: timers,
 * the store, and the handling of errors in hooks. It knows nothing of joins or of how rooms are scheduled.
 */
@NullMarked
package citadel.engine.logic;

import org.jspecify.annotations.NullMarked;
