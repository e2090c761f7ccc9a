/** {@code citadel.store} for all nodes: a copy in memory, and writes that reach Redis in batches. */
@NullMarked
package citadel.cluster.store;

import org.jspecify.annotations.NullMarked;
