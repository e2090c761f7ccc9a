package citadel.spatial.bake;

/** Hears how far a bake has come. Called from its worker threads, one at a time. */
public interface Progress {
    Progress NONE = (done, total) -> {};

    void report(int done, int total);
}
