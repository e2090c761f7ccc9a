/** Union, difference and intersection of closed solids. */
@NullMarked
package citadel.cook.solid.csg;

import org.jspecify.annotations.NullMarked;
