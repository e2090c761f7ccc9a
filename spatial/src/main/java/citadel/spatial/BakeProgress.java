package citadel.spatial;

/** Hears how far a bake has come. Called from its worker threads, one at a time. */
public interface BakeProgress {
    BakeProgress NONE = (done, total) -> {};

    void report(int done, int total);
}
