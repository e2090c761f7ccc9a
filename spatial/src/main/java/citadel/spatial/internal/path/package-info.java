/**
 * Path search on the navmesh, in the navigation frame. Distances are measured in plan.
 *
 * <p>{@link citadel.spatial.internal.path.PathFinder} first tries the straight line. Failing that it searches the graph of gates,
 * expands the gates into a corridor of portals, and pulls that tight.
 *
 * <p>What is precomputed is local or a lower bound, so that one room's changes need not touch the shared map:
 *
 * <ul>
 *   <li>The lengths between a cell's gates depend on that cell alone. Where a room has cut or priced a polygon, or an
 *       off-mesh link ends, {@code RoomSearch} walks the cell instead.
 *   <li>Landmark distances only guide the search. They remain lower bounds when ground is blocked or made more costly, and
 *       {@code RoomEstimate} lowers them for prices below 1 and for off-mesh links.
 *   <li>Island labels prove that there is no route unless an off-mesh link joins the islands. Obstacles can cut one, which
 *       only a search finds out.
 * </ul>
 */
@NullMarked
package citadel.spatial.internal.path;

import org.jspecify.annotations.NullMarked;
