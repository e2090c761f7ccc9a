package citadel.lua.vm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@DisabledOnOs(value = OS.WINDOWS, disabledReason = "it makes links")
class SnapshotTest {
    @Test
    void followsLinksWithinTheFolderAndNoneOutOfIt(@TempDir Path root) throws Exception {
        Path game = Files.createDirectory(root.resolve("release"));
        Files.writeString(game.resolve("main.lua"), "");
        Files.writeString(game.resolve("unused.lua"), "not Lua at all");
        Files.writeString(Files.createDirectories(game.resolve("..data/ai")).resolve("patrol.lua"), "return 1");
        Files.createSymbolicLink(game.resolve("ai"), Path.of("..data/ai"));
        Files.createSymbolicLink(game.resolve("loop"), Path.of("."));
        Path outside = Files.createDirectory(root.resolve("outside"));
        Files.createSymbolicLink(game.resolve("file.lua"), Files.writeString(outside.resolve("x.lua"), "return 2"));
        Files.createSymbolicLink(game.resolve("folder"), outside);

        Path current = Files.createSymbolicLink(root.resolve("current"), game);
        LuaProgram program = LuaProgram.snapshot(current.resolve("main.lua"));

        assertThat(program.module("ai.patrol").source.name).isEqualTo("ai/patrol.lua");
        assertThatThrownBy(() -> program.module("file")).hasMessageContaining("is a link out");
        assertThatThrownBy(() -> program.module("folder.x")).hasMessageContaining("is a link out");
        assertThatThrownBy(() -> program.module("absent")).hasMessageContaining("has no absent.lua");
    }
}
