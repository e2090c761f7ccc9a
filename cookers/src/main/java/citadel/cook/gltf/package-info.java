/** Reads glTF 2, as text or binary. */
@NullMarked
package citadel.cook.gltf;

import org.jspecify.annotations.NullMarked;
