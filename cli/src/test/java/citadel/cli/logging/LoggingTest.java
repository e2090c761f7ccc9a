package citadel.cli.logging;

import static org.assertj.core.api.Assertions.assertThat;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.spi.LoggingEvent;
import citadel.fixtures.Corpus;
import citadel.server.logging.LogFilter;
import citadel.server.logging.LogFormat;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Instant;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.KeyValuePair;

class LoggingTest {
    private static final Logger LOG = LoggerFactory.getLogger("citadel.engine.room.LocalRoom");
    private static final String EVERY_CHARACTER =
            IntStream.range(0, 0x2100).mapToObj(Character::toString).collect(Collectors.joining());

    @RegisterExtension
    final CapturedLog log = new CapturedLog();

    @ParameterizedTest
    @EnumSource
    void writesTheLineThatTheManualShows(LogFormat format) throws IOException {
        LoggingEvent event = new LoggingEvent();
        event.setInstant(Instant.parse("2026-03-01T09:30:00Z"));
        event.setLevel(Level.INFO);
        event.setLoggerName("citadel.server.catalog.CatalogLoader");
        event.setMessage("loaded map");
        event.setKeyValuePairs(
                List.of(new KeyValuePair("map", "arena"), new KeyValuePair("verts", 8), new KeyValuePair("tris", 12)));

        assertThat(Files.readString(Corpus.page("settings.md")))
                .contains("\n" + new LineLayout(format).doLayout(event));
    }

    @Test
    void usersTextCannotForgeALineOrAField() {
        LOG.atWarn()
                .addKeyValue("room", "a\n2026-01-01T00:00:00.000Z ERROR x")
                .addKeyValue("map", "b admin=true")
                .addKeyValue("quote", "\" c=\\")
                .addKeyValue("empty", "")
                .addKeyValue("plain", "château")
                .log("said {}", "hi\r\u001b[2J");

        assertThat(log.lines())
                .containsExactly("WARN said hi\\r\\u001b[2J room=\"a\\n2026-01-01T00:00:00.000Z ERROR x\""
                        + " map=\"b admin=true\" quote=\"\\\" c=\\\\\" empty=\"\" plain=château");
    }

    @ParameterizedTest
    @EnumSource
    void noCharacterBreaksTheLine(LogFormat format) {
        log.setUp("info", format);
        LOG.atError()
                .addKeyValue(EVERY_CHARACTER, EVERY_CHARACTER)
                .setCause(new IllegalStateException(EVERY_CHARACTER))
                .log(EVERY_CHARACTER);

        assertThat(log.text()).endsWith("\n");
        assertThat(log.text().strip()).doesNotContainPattern("[\\p{Cc}\\p{Zl}\\p{Zp}\\x{202E}]");
    }

    @Test
    void jsonKeepsTextAndTypesExactly() throws IOException {
        log.setUp("info", LogFormat.JSON);
        LOG.atInfo()
                .addKeyValue("text", EVERY_CHARACTER)
                .addKeyValue("count", 3)
                .addKeyValue("open", true)
                .addKeyValue("ratio", Double.NaN)
                .log(EVERY_CHARACTER);

        JsonNode fields = new ObjectMapper().readTree(log.text()).get("fields");
        assertThat(fields.get("message").textValue()).isEqualTo(EVERY_CHARACTER);
        assertThat(fields.get("text").textValue()).isEqualTo(EVERY_CHARACTER);
        assertThat(fields.get("count").intValue()).isEqualTo(3);
        assertThat(fields.get("open").booleanValue()).isTrue();
        assertThat(fields.get("ratio").textValue()).isEqualTo("NaN");
    }

    @Test
    void cutsAnEnormousMessage() {
        LOG.info("x".repeat(1_000_000));

        assertThat(log.lines()).containsExactly("INFO " + "x".repeat(16_384) + "...");
    }

    @Test
    void aFilterSetsLevelsByPackageAndALaterOneReplacesIt() {
        Logger other = LoggerFactory.getLogger("citadel.server.net.Listener");
        log.setUp("WARN, citadel::engine::room=trace,", LogFormat.PRETTY);
        LOG.trace("shown");
        other.info("hidden");
        other.warn("shown too");
        log.setUp("error", LogFormat.PRETTY);
        LOG.warn("hidden too");

        assertThat(log.lines()).containsExactly("TRACE shown", "WARN shown too");
    }

    @Test
    void nettyStaysQuietAtDebugUnlessNamed() {
        Logger netty = LoggerFactory.getLogger("io.netty.util.NetUtil");
        log.setUp("debug", LogFormat.PRETTY);
        netty.debug("hidden");
        log.setUp("io.netty=debug", LogFormat.PRETTY);
        netty.debug("shown");

        assertThat(log.lines()).containsExactly("DEBUG shown");
    }

    @ParameterizedTest
    @ValueSource(strings = {"inof", "citadel=loud", "=info", "citadel=", "a b=info"})
    void refusesWhatIsNotAFilter(String text) {
        assertThat(LogFilter.parse(text)).isNull();
    }
}
