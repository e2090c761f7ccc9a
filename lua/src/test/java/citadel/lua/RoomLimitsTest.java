package citadel.lua;

import static org.assertj.core.api.Assertions.assertThat;

import citadel.lua.ScriptedEngine.Client;
import citadel.testing.Kinds;
import citadel.testing.Wire;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class RoomLimitsTest {
    @RegisterExtension
    final ScriptedEngine engine = new ScriptedEngine();

    @Test
    void aFullServerRefusesNewRoomsButNotJoinsUntilOneEnds() {
        Client first = engine.set("limits.rooms", 2).start().guest();
        Client late = engine.guest();
        first.enter("a");
        engine.guest().enter("b");

        assertThat(late.send(Wire.create("c")).next().refusal()).startsWith("server has too many rooms");
        assertThat(engine.refusals("rooms")).isEqualTo(1);
        assertThat(engine.metric("citadel_rooms")).isEqualTo(2);
        assertThat(late.enter("b")).isEqualTo(2);
        first.send(Wire.leave()).expect(Kinds.LEAVE);
        assertThat(engine.metric("citadel_rooms")).isEqualTo(1);
        assertThat(late.enter("c")).isEqualTo(3);
    }

    @Test
    void roomsThatOthersKeepOpenCountAgainstTheirCreator() {
        Client creator = engine.set("limits.rooms_per_connection", 2).start().guest();
        Client keeper = engine.guest();
        creator.enter("a");
        keeper.enter("a");
        creator.enter("b");

        assertThat(creator.send(Wire.create("c")).next().refusal()).startsWith("too many of the rooms you created");
        assertThat(engine.refusals("rooms_per_connection")).isEqualTo(1);
        keeper.enter("d");
        assertThat(creator.enter("c")).isEqualTo(4);
    }

    @Test
    void aLoopOfCreatingAndLeavingStopsCostingScriptStarts() {
        engine.set("limits.rooms_per_minute", 2).script("print('start')");
        Client looper = engine.start().guest();
        looper.enter("a");
        looper.enter("b");

        assertThat(looper.send(Wire.create("c")).next().refusal()).startsWith("you create rooms too fast");
        assertThat(engine.refusals("rooms_per_minute")).isEqualTo(1);
        assertThat(engine.printed()).as("the lobby and two rooms").hasSize(3);
        assertThat(engine.guest().enter("c")).isEqualTo(looper.enter("c"));
    }

    @Test
    void namesOfRoomsAndRpcsAreLimitedInBytes() {
        Client client = engine.set("limits.name_bytes", 32).start().guest();
        String longest = "é".repeat(16);

        assertThat(client.enter(longest)).isEqualTo(1);
        assertThat(client.send(Wire.create(longest + "x")).next().refusal())
                .isEqualTo("room name is longer than 32 bytes");
        assertThat(client.failingRpc(longest, "")).isEqualTo("RPC runtime not available");
        assertThat(client.failingRpc(longest + "x", "")).isEqualTo("RPC method name is longer than 32 bytes");
        assertThat(engine.refusals("name_bytes")).isEqualTo(2);
    }

    @Test
    void aNameThatWouldNotFitTheAnswerOnceReadAsTextIsRefused() {
        Client client = engine.set("limits.name_bytes", 65_535).start().guest();
        byte[] notText = new byte[0x7000];
        Arrays.fill(notText, (byte) 0xFF);
        assertThat(client.send(Wire.frame(Kinds.JOIN_BY_NAME, new byte[] {0x70, 0}, notText))
                        .next()
                        .refusal())
                .startsWith("room name is longer");
    }
}
