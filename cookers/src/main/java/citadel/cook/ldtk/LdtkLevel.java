package citadel.cook.ldtk;

import citadel.cook.io.Value;
import org.locationtech.jts.geom.Envelope;

/**
 * One level of a project.
 *
 * @param world the name of its world; empty unless the project has the multi-worlds option
 * @param depth LDtk's world layer, by which levels are stacked over one another
 * @param box its place in the world, in pixels
 * @param json as it is in the project, where it may have no layers but the path of a file that has them
 */
record LdtkLevel(String name, String world, int depth, Envelope box, Value json) {}
