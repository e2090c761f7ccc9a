package citadel.cook.geometry;

import citadel.map.MapException;

/** Receives a region of the plan, as pieces that do not overlap and the edges round them all. */
interface Outline {
    /** A triangle or a convex quadrilateral: x, y pairs, anticlockwise as seen with x to the right and y down. */
    void area(double... corners) throws MapException;

    /** The inside is on the right of the edge, seen the same way. */
    void edge(double x0, double y0, double x1, double y1) throws MapException;
}
