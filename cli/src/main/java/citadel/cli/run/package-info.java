/** Wires the server's parts together. */
@NullMarked
package citadel.cli.run;

import org.jspecify.annotations.NullMarked;
