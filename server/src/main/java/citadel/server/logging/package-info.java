/** The log on standard error. Other packages write to it through SLF4J alone. */
@NullMarked
package citadel.server.logging;

import org.jspecify.annotations.NullMarked;
