/** What a level holds and what looks wrong with it, as text and as JSON. */
@NullMarked
package citadel.console.inspect;

import org.jspecify.annotations.NullMarked;
