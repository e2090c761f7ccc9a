/** Cooks the static collision and the markers of a Godot 4 scene, 2D or 3D. */
@NullMarked
package citadel.cook.godot;

import org.jspecify.annotations.NullMarked;
