package citadel.spatial;

/** Follows the progress of a bake. It is called on the bake's worker threads, one call at a time. */
public interface BakeProgress {

    BakeProgress NONE = (done, total) -> {};

    /** Called after each tile, with the number of tiles that are done and the number in all. */
    void report(int done, int total);
}
