/** Reads the blockouts of the Floptle engine: a scene and its geometry file, both in RON. */
@NullMarked
package citadel.cook.floptle;

import org.jspecify.annotations.NullMarked;
