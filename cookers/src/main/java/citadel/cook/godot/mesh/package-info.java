/** Turns Godot's Mesh resources into triangles. */
@NullMarked
package citadel.cook.godot.mesh;

import org.jspecify.annotations.NullMarked;
