/** File handling and error messages that several modules share. */
@NullMarked
package citadel.io;

import org.jspecify.annotations.NullMarked;
