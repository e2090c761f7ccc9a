/** Connections to Redis that never replay a command, never queue without bound and never make a caller wait. */
@NullMarked
package citadel.cluster.redis;

import org.jspecify.annotations.NullMarked;
