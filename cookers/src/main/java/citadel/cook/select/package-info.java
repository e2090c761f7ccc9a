/** Chooses the parts of a level by the user's patterns and selectors, and reports what was left out. */
@NullMarked
package citadel.cook.select;

import org.jspecify.annotations.NullMarked;
