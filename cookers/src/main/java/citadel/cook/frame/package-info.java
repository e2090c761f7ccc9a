/** Works out the up axis and the unit of a level whose file does not state them. */
@NullMarked
package citadel.cook.frame;

import org.jspecify.annotations.NullMarked;
