/** The parts that several limits are made of: a rate, and a log line that cannot flood. */
@NullMarked
package citadel.engine.limits;

import org.jspecify.annotations.NullMarked;
