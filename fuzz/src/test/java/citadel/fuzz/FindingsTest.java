package citadel.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import citadel.cook.Cooker;
import citadel.cook.format.CookOptions;
import citadel.lua.vm.Budget;
import citadel.lua.vm.HostFunction;
import citadel.lua.vm.Lua;
import citadel.lua.vm.LuaProgram;
import citadel.lua.vm.LuaState;
import citadel.map.MapException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The checks themselves must be able to fail. */
class FindingsTest {
    @Test
    void aBugDressedAsARefusalIsAFinding() {
        Refusals.requireClear(new MapException("line 3: 1x is not a number", new NumberFormatException()));
        for (MapException unclear : List.of(
                new MapException("line 3", new MapException("damaged", new ArrayIndexOutOfBoundsException())),
                new MapException("damaged: " + new IllegalStateException()),
                new MapException("two\nlines"))) {
            assertThatThrownBy(() -> Refusals.requireClear(unclear)).isInstanceOf(Finding.class);
        }
    }

    @Test
    void whatALuaStateCatchesFromJavaIsAFindingEvenUnderPcall() throws Exception {
        List<HostFunction> faults = List.of(
                args -> {
                    throw new IllegalStateException();
                },
                args -> {
                    throw new StackOverflowError();
                },
                args -> {
                    throw new OutOfMemoryError();
                });
        for (HostFunction fault : faults) {
            try (MemoryFolder folder = new MemoryFolder();
                    LuaState state =
                            Sandbox.open(LuaProgram.load(folder.unpack("main.lua", "pcall(fault)".getBytes(UTF_8))))) {
                Lua.define(state.globals(), "fault", fault);
                assertThatThrownBy(() -> Sandbox.returned(state.runMain(Budget.NONE)))
                        .isInstanceOf(Finding.class);
            }
        }
    }

    @Test
    void passingTheTimeCapIsAFinding() {
        Target impatient = new Target() {
            @Override
            public boolean accepts(byte[] input) {
                return true;
            }

            @Override
            public Duration timeCap() {
                return Duration.ofNanos(-1);
            }
        };
        assertThatThrownBy(() -> Driver.run(impatient, new byte[1])).hasMessageContaining("processor time");
    }

    @Test
    void anInputNeitherWritesNorReadsTheDisk(@TempDir Path disk) throws Exception {
        Path tileset = Files.writeString(disk.resolve("real.tsx"), "<tileset/>");
        String input = """
                <map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8">
                <tileset firstgid="1" source="%s"/>
                <layer name="collision" width="1" height="1"><data encoding="csv">1</data></layer></map>
                @@@ %s
                text""".formatted(tileset, disk.resolve("written"));
        try (MemoryFolder folder = new MemoryFolder()) {
            Path level = folder.unpack("level.tmx", input.getBytes(UTF_8));
            assertThatThrownBy(() -> Cooker.cook(level, CookOptions.NONE)).hasMessageContaining("is missing");
        }
        assertThat(disk.resolve("written")).doesNotExist();
    }
}
