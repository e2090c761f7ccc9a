/** Runs rooms in the process, with fake players and manual ticks. */
@NullMarked
package citadel.testkit;

import org.jspecify.annotations.NullMarked;
