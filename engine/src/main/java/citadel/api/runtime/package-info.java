/**
 * The part of the API for language runtimes, such as the one for Lua. A game written in Java needs none of it.
 *
 * <p>A runtime differs from a game in that it stops and reports its scripts' errors itself, limits their memory, keeps
 * player data in a form of its own, and learns only while it runs which hooks a script has.
 */
@NullMarked
package citadel.api.runtime;

import org.jspecify.annotations.NullMarked;
