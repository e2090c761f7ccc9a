/** Benchmarks beside the peers, as described in docs/performance.md. */
@NullMarked
package citadel.bench;

import org.jspecify.annotations.NullMarked;
