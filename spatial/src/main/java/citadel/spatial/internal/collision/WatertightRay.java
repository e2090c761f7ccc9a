package citadel.spatial.internal.collision;

/**
 * The watertight ray and triangle test of Woop, Benthin and Wald (2013). Corners are sheared into the ray's own frame,
 * where two triangles compute the same number for their shared edge, so no ray passes between them. It keeps the first
 * hit so far. Not thread-safe.
 */
final class WatertightRay {
    static final int MISS = -1;

    /** Hits that differ by less than this fraction are a tie, which the lower triangle index wins. */
    private static final double TIE = 1e-12;

    /** How far along the displacement the hit lies; 1 while there is none. */
    double fraction;
    /** The index of the triangle that was hit, or {@link #MISS}. */
    int triangle;
    /** The offset of its corners. */
    int triangleAt;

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
        fraction = 1;
        triangle = MISS;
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

    /** Tests both triangles of one of the {@link Quads}. */
    void intersect(float[] data, int at) {
        double aw = data[at + axisW] - originW;
        double bw = data[at + 3 + axisW] - originW;
        double cw = data[at + 6 + axisW] - originW;
        double dw = data[at + 9 + axisW] - originW;
        double au = data[at + axisU] - originU - shearU * aw;
        double av = data[at + axisV] - originV - shearV * aw;
        double bu = data[at + 3 + axisU] - originU - shearU * bw;
        double bv = data[at + 3 + axisV] - originV - shearV * bw;
        double cu = data[at + 6 + axisU] - originU - shearU * cw;
        double cv = data[at + 6 + axisV] - originV - shearV * cw;
        double du = data[at + 9 + axisU] - originU - shearU * dw;
        double dv = data[at + 9 + axisV] - originV - shearV * dw;
        // Each is the weight of the corner that faces the edge.
        double bc = cu * bv - cv * bu;
        double ca = au * cv - av * cu;
        double ab = bu * av - bv * au;
        double cd = du * cv - dv * cu;
        double db = bu * dv - bv * du;
        if (haveOneSign(bc, ca, ab)) {
            offer(data, at, 0, (bc * aw + ca * bw + ab * cw) * scaleW / (bc + ca + ab));
        }
        if (haveOneSign(bc, cd, db)) {
            offer(data, at, 1, (bc * dw + cd * bw + db * cw) * scaleW / (bc + cd + db));
        }
    }

    private static boolean haveOneSign(double a, double b, double c) {
        return Math.min(a, Math.min(b, c)) * Math.max(a, Math.max(b, c)) >= 0;
    }

    /** A triangle that is seen edge-on arrives here as 0 / 0, and so fails every comparison. */
    private void offer(float[] data, int quadAt, int half, double candidate) {
        if (candidate >= 0 && candidate <= fraction * (1 + TIE)) {
            int index = Float.floatToRawIntBits(data[quadAt + Quads.FLOATS - 1]) + half;
            if (triangle == MISS || index < triangle || candidate < fraction * (1 - TIE)) {
                fraction = candidate;
                triangle = index;
                triangleAt = quadAt + 3 * half;
            }
        }
    }
}
