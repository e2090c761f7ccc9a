package citadel.spatial.collision;

/**
 * The watertight ray and triangle test of Woop, Benthin and Wald (2013). Corners are sheared into the ray's own frame,
 * where two triangles compute the same number for their shared edge, so no ray passes between them. Not thread-safe.
 */
final class WatertightRay {
    private int axisU;
    private int axisV;
    private int axisW;
    private double originU;
    private double originV;
    private double originW;
    private double shearU;
    private double shearV;
    private double scaleW;

    void aim(double x, double y, double z, double dx, double dy, double dz) {
        if (Math.abs(dx) >= Math.abs(dy) && Math.abs(dx) >= Math.abs(dz)) {
            frame(1, 2, 0, y, z, x, dy, dz, dx);
        } else if (Math.abs(dy) >= Math.abs(dz)) {
            frame(2, 0, 1, z, x, y, dz, dx, dy);
        } else {
            frame(0, 1, 2, x, y, z, dx, dy, dz);
        }
    }

    private void frame(int u, int v, int w, double ou, double ov, double ow, double du, double dv, double dw) {
        axisU = u;
        axisV = v;
        axisW = w;
        originU = ou;
        originV = ov;
        originW = ow;
        scaleW = 1 / dw;
        shearU = du / dw;
        shearV = dv / dw;
    }

    /** Returns the multiple of the displacement at which the ray's line meets the triangle, or NaN if it does not. */
    double intersect(float[] corners, int at) {
        double aw = corners[at + axisW] - originW;
        double bw = corners[at + 3 + axisW] - originW;
        double cw = corners[at + 6 + axisW] - originW;
        double au = corners[at + axisU] - originU - shearU * aw;
        double av = corners[at + axisV] - originV - shearV * aw;
        double bu = corners[at + 3 + axisU] - originU - shearU * bw;
        double bv = corners[at + 3 + axisV] - originV - shearV * bw;
        double cu = corners[at + 6 + axisU] - originU - shearU * cw;
        double cv = corners[at + 6 + axisV] - originV - shearV * cw;
        double weightA = cu * bv - cv * bu;
        double weightB = au * cv - av * cu;
        double weightC = bu * av - bv * au;
        double least = Math.min(weightA, Math.min(weightB, weightC));
        double greatest = Math.max(weightA, Math.max(weightB, weightC));
        if (least * greatest < 0) {
            return Double.NaN;
        }
        // A triangle seen edge-on gives 0 / 0.
        return (weightA * aw + weightB * bw + weightC * cw) * scaleW / (weightA + weightB + weightC);
    }
}
