/** Opens level files, and words the errors that come of it. */
@NullMarked
package citadel.cook.io;

import org.jspecify.annotations.NullMarked;
