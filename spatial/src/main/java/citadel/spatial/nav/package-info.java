/** Paths and other navigation queries, in a map's own axes and units. */
@NullMarked
package citadel.spatial.nav;

import org.jspecify.annotations.NullMarked;
