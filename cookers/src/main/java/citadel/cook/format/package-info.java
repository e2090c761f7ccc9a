/** What every kind of level file implements, and the options that it is read with. */
@NullMarked
package citadel.cook.format;

import org.jspecify.annotations.NullMarked;
