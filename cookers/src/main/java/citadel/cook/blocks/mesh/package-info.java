/** Turns cells that hold blocks into one closed mesh, with no hidden faces and the flat ones merged. */
@NullMarked
package citadel.cook.blocks.mesh;

import org.jspecify.annotations.NullMarked;
