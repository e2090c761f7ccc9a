/** The parts of a Godot 2D scene: tile maps, shapes and transforms, and the 2D map that they make. */
@NullMarked
package citadel.cook.godot.scene2d;

import org.jspecify.annotations.NullMarked;
