/**
 * Path search on the navmesh, in the navigation frame. Distances are measured in plan.
 *
 * <p>{@link citadel.spatial.path.PathFinder} first tries the straight line. Failing that it searches the graph of gates,
 * expands the gates into a corridor of portals, and pulls that tight.
 *
 * <p>What is precomputed is local or a lower bound, so that one room's changes need not touch the shared map:
 *
 * <ul>
 *   <li>A link's lengths depend on one cell's polygons and nothing else. Blocking, cutting or pricing a polygon outdates
 *       the links of its cell alone, a few dozen at most, and the search reads them through {@code GateGraph}.
 *   <li>Landmark distances only guide the search. They remain lower bounds when ground is blocked or made dearer. With a
 *       cost factor below 1 they must be scaled by it, and with a new off-mesh link the estimate is the lesser of the
 *       bound and the bound by way of the link.
 *   <li>Island labels prove that there is no route unless a link joins the islands. The search does not rely on them:
 *       it reports a route that has been cut off.
 * </ul>
 */
@NullMarked
package citadel.spatial.path;

import org.jspecify.annotations.NullMarked;
