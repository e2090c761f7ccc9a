/** Makes a 2D map of a project of the LDtk editor. */
@NullMarked
package citadel.cook.ldtk;

import org.jspecify.annotations.NullMarked;
