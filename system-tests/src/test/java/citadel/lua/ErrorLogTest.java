package citadel.lua;

import static org.assertj.core.api.Assertions.assertThat;

import citadel.system.TestServer;
import citadel.testing.Kinds;
import citadel.testing.Wire;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class ErrorLogTest {
    @RegisterExtension
    final TestServer server = new TestServer();

    @Test
    void twoDifferentFaultsWithNoLineAreBothLogged() {
        server.script("""
                citadel.on_room_create(function(ctx, name)
                  return name == "a" and {max_players = 1.5} or {data = {print}}
                end)
                """).start();
        server.guest().send(Wire.create("a")).expect(Kinds.REJECTED);
        server.guest().send(Wire.create("b")).expect(Kinds.REJECTED);

        assertThat(server.log().lines().filter(line -> line.contains("hook=on_room_create")))
                .hasSize(2);
    }
}
