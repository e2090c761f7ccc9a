/**
 * Walkers that follow routes on the navmesh and keep out of one another's way. Everything belongs to one room's thread.
 *
 * <p>The stages are those of Mikko Mononen's DetourCrowd: plan, find neighbours, pick a corner, avoid, move over the
 * surface. Three are replaced. {@code Avoidance} works out a velocity where Detour samples hundreds. {@code Mover} sweeps
 * each walker against walls and neighbours, so none ever overlap, where Detour pushes them apart afterwards. And
 * {@code RightOfWay} decides who backs off, without which two crowds jam a doorway.
 *
 * <p>Walkers on different meshes meet in one frame: map units, with x and z in plan and y up. Only a {@code MeshPoint} and
 * a {@code WalkerRoute} are in a mesh's own frame. Time is counted in steps.
 */
@NullMarked
package citadel.spatial.internal.crowd;

import org.jspecify.annotations.NullMarked;
