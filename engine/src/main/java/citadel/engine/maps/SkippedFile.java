package citadel.engine.maps;

import org.jspecify.annotations.Nullable;

/**
 * A level file, or the whole folder, that the catalog could not use.
 *
 * @param map the name that the level would have had, or null for the folder
 * @param reason the cause and the remedy, for the user
 */
public record SkippedFile(String path, @Nullable String map, String reason) {}
