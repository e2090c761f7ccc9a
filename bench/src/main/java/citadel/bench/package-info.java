/** Benchmarks beside the peers, as described in docs/internals/performance.md. */
@NullMarked
package citadel.bench;

import org.jspecify.annotations.NullMarked;
