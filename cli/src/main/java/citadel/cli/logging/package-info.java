/** Sets up the log of the command line. */
@NullMarked
package citadel.cli.logging;

import org.jspecify.annotations.NullMarked;
