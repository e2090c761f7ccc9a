/**
 * Runs a game's Lua tests, for {@code citadel test}. A test has a Lua state of its own, outside the game, whose calls
 * drive the test kit. Everything here runs on one thread.
 */
@NullMarked
package citadel.cli.gametest;

import org.jspecify.annotations.NullMarked;
