/** The options for cooking a level, and the class that every level format extends. */
@NullMarked
package citadel.cook.format;

import org.jspecify.annotations.NullMarked;
