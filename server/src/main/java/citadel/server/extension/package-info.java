/** What the console, a cluster or a host's own code implements to become part of a server. */
@NullMarked
package citadel.server.extension;

import org.jspecify.annotations.NullMarked;
