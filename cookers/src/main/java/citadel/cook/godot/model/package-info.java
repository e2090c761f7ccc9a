/** The nodes that Godot's importer makes of a model file. */
@NullMarked
package citadel.cook.godot.model;

import org.jspecify.annotations.NullMarked;
