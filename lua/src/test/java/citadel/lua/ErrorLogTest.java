package citadel.lua;

import static org.assertj.core.api.Assertions.assertThat;

import citadel.testing.Kinds;
import citadel.testing.Wire;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class ErrorLogTest {
    @RegisterExtension
    final ScriptedEngine engine = new ScriptedEngine();

    @Test
    void twoDifferentFaultsWithNoLineAreBothLogged() {
        engine.script("""
                citadel.on_room_create(function(ctx, name)
                  return name == "a" and {max_players = 1.5} or {data = {print}}
                end)
                """).start();
        engine.guest().send(Wire.create("a")).expect(Kinds.REJECTED);
        engine.guest().send(Wire.create("b")).expect(Kinds.REJECTED);

        assertThat(engine.log().lines().filter(line -> line.contains("hook=on_room_create")))
                .hasSize(2);
    }
}
