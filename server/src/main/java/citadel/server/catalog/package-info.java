/** Loads the folder of levels at start-up, and finds or bakes the navmesh of each. */
@NullMarked
package citadel.server.catalog;

import org.jspecify.annotations.NullMarked;
