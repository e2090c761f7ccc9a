package citadel.spatial.internal.path;

import citadel.spatial.internal.mesh.Planar;

/** Finds the cheapest point at which to cross a border between two prices, by Snell's law. */
final class Refraction {
    private static final int HALVINGS = 14;

    private double ax;
    private double az;
    private double bx;
    private double bz;
    private double along;

    void setBorder(double ax, double az, double bx, double bz) {
        this.ax = ax;
        this.az = az;
        this.bx = bx;
        this.bz = bz;
    }

    /** Either point may be on either side. A second price of 0 gives the place nearest to the first point. */
    void solve(double fromX, double fromZ, double fromPrice, double toX, double toZ, double toPrice) {
        double length = Planar.distanceSquared(ax, az, bx, bz);
        if (length == 0) {
            along = 0;
            return;
        }
        // How far along the border each point is, and how far from it, in lengths of the border.
        double from = ((fromX - ax) * (bx - ax) + (fromZ - az) * (bz - az)) / length;
        double to = ((toX - ax) * (bx - ax) + (toZ - az) * (bz - az)) / length;
        double fromAside = Math.abs(Planar.side(ax, az, bx, bz, fromX, fromZ)) / length;
        double toAside = Math.abs(Planar.side(ax, az, bx, bz, toX, toZ)) / length;
        if (toPrice == 0 || fromPrice == toPrice) {
            along = clamp(
                    toPrice == 0 || fromAside == 0 ? from : Planar.lerp(from, to, fromAside / (fromAside + toAside)));
            return;
        }
        double low = clamp(Math.min(from, to));
        double high = clamp(Math.max(from, to));
        for (int halving = 0; halving < HALVINGS && low < high; halving++) {
            double middle = (low + high) / 2;
            if (fromPrice * sine(middle - from, fromAside) + toPrice * sine(middle - to, toAside) > 0) {
                high = middle;
            } else {
                low = middle;
            }
        }
        along = high == 1 ? high : low;
    }

    float x() {
        return (float) Planar.lerp(ax, bx, along);
    }

    float z() {
        return (float) Planar.lerp(az, bz, along);
    }

    private static double sine(double along, double aside) {
        return along == 0 ? 0 : along / Math.sqrt(along * along + aside * aside);
    }

    private static double clamp(double fraction) {
        return Math.max(0, Math.min(1, fraction));
    }
}
