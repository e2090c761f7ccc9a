/** Simulated players, which speak the client protocol over real sockets, and the report on what they saw. */
@NullMarked
package citadel.cli.loadtest;

import org.jspecify.annotations.NullMarked;
