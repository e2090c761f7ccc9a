/** Connections to Redis that never replay a command or queue without a limit, and a feed of the changes to a hash. */
@NullMarked
package citadel.cluster.redis;

import org.jspecify.annotations.NullMarked;
