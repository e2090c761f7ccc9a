/** The command line, as described in docs/reference/commands.md. */
@NullMarked
package citadel.cli;

import org.jspecify.annotations.NullMarked;
