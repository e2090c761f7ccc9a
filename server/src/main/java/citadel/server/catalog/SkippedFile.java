package citadel.server.catalog;

/**
 * A level file, or the whole folder, that the catalog could not use.
 *
 * @param reason the cause and the remedy, for the user
 */
public record SkippedFile(String path, String reason) {}
