package citadel.spatial.path;

import java.util.Arrays;

/** A reusable list of points in the navigation frame. */
public final class Waypoints {
    private double[] coordinates = new double[3 * 64];
    private int count;

    public int count() {
        return count;
    }

    public double x(int index) {
        return coordinates[3 * index];
    }

    public double y(int index) {
        return coordinates[3 * index + 1];
    }

    public double z(int index) {
        return coordinates[3 * index + 2];
    }

    void clear() {
        count = 0;
    }

    void add(double x, double y, double z) {
        if (3 * count == coordinates.length) {
            coordinates = Arrays.copyOf(coordinates, 2 * coordinates.length);
        }
        coordinates[3 * count] = x;
        coordinates[3 * count + 1] = y;
        coordinates[3 * count + 2] = z;
        count++;
    }
}
