package citadel.map;

import java.util.Arrays;

/** A growable array of floats, for building flat data without boxing. Not thread-safe. */
public final class FloatList {
    private float[] values = new float[16];
    private int size;

    public void add(float value) {
        if (size == values.length) {
            values = Arrays.copyOf(values, size + size / 2);
        }
        values[size++] = value;
    }

    public void add(float first, float second, float third) {
        add(first);
        add(second);
        add(third);
    }

    public float get(int index) {
        return values[index];
    }

    public int size() {
        return size;
    }

    public void clear() {
        size = 0;
    }

    public float[] toArray() {
        return Arrays.copyOf(values, size);
    }
}
