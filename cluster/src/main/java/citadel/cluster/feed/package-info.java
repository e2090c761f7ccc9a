/** A hash in Redis that every node keeps a copy of, by reading what has changed. */
@NullMarked
package citadel.cluster.feed;

import org.jspecify.annotations.NullMarked;
