/** The meters of one server. */
@NullMarked
package citadel.engine.metrics;

import org.jspecify.annotations.NullMarked;
