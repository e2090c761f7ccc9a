/** File handling that several packages share. */
@NullMarked
package citadel.io;

import org.jspecify.annotations.NullMarked;
