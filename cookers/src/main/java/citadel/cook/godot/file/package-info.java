/** Reads Godot's text and binary files into one model, and finds the files that they refer to. */
@NullMarked
package citadel.cook.godot.file;

import org.jspecify.annotations.NullMarked;
