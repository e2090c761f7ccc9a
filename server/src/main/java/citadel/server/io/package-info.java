/** File handling that several packages share. */
@NullMarked
package citadel.server.io;

import org.jspecify.annotations.NullMarked;
