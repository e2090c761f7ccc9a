/** The CMAP file format, as specified in docs/internals/file-format.md. */
@NullMarked
package citadel.map.cmap;

import org.jspecify.annotations.NullMarked;
