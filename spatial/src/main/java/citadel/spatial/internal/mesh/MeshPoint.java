package citadel.spatial.internal.mesh;

/** A place on the navmesh. Mutable, so that queries can reuse one. */
public final class MeshPoint {
    public int polygon;
    public double x;
    public double y;
    public double z;

    public void set(MeshPoint other) {
        set(other.polygon, other.x, other.y, other.z);
    }

    public void set(int polygon, double x, double y, double z) {
        this.polygon = polygon;
        this.x = x;
        this.y = y;
        this.z = z;
    }
}
