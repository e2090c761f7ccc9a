/** Things that move on a level: physics bodies, checked players and crowds. Start from {@link citadel.spatial.movement.MovementRules}. */
@NullMarked
package citadel.spatial.movement;

import org.jspecify.annotations.NullMarked;
