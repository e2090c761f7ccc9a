/** Builds the solids of Godot's CSG nodes, with the corners that Godot gives them. */
@NullMarked
package citadel.cook.godot.csg;

import org.jspecify.annotations.NullMarked;
