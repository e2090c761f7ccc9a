package citadel.spatial.nav;

/** A navigator that works on a baked navigation mesh, whose polygons can be inspected. */
public interface Navmesh extends Navigator {
    /** The polygons as baked, without obstacles. Each call takes time in proportion to the mesh, so keep the result. */
    WalkableArea walkableArea();
}
