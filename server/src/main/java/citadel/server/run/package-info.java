/** Puts the parts of a server together. The builder and the command line start servers through this package. */
@NullMarked
package citadel.server.run;

import org.jspecify.annotations.NullMarked;
