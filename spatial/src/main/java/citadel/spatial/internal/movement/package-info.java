/** The two implementations of the movement rules: for navmeshes, and for layered grids. */
@NullMarked
package citadel.spatial.internal.movement;

import org.jspecify.annotations.NullMarked;
