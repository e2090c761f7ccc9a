package citadel.server.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import citadel.fixtures.Pages;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class StorageSettingsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            postgres://ann:word@db/game                        | postgres://db:5432/game      | ann   | word
            POSTGRESQL://a%40b:w%25+%2F@my_db.net:6543/g%20x   | postgres://my_db.net:6543/g x | a@b  | w%+/
            postgres://ann:p@s/s:w?r#d@[::1]/game?sslmode=require | postgres://[::1]:5432/game | ann | p@s/s:w?r#d
            postgres://ann@tenant:word@db                      | postgres://db:5432/ann@tenant | ann@tenant | word
            postgres://db/game?user=ann&password=word          | postgres://db:5432/game      | ann   | word
            postgres://db:6543/game?user=ann&password=w@rd     | postgres://db:6543/game      | ann   | w@rd
            postgres://ann:word@db/game?application_name=a@b   | postgres://db:5432/game      | ann   | word
            postgres://ann:12/w@x?y@db/game                    | postgres://db:5432/game      | ann   | 12/w@x?y
            """)
    void aUrlIsReadAsHostsWriteIt(String text, String shown, String user, String password) throws ConfigException {
        Settings settings = Settings.parse("storage.url = '" + text + "'");
        PostgresUrl url = settings.storage().url();

        assertThat(url).hasToString(shown);
        assertThat(url.user()).isEqualTo(user);
        assertThat(url.password().matches(password)).isTrue();
        assertThat(settings.storage().toString()).doesNotContain(password);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "storage.url = 'mysql://ann:hunter2@db/game'",
                "storage.url = 'postgres://ann:hunter2%@db/game'",
                "storage.url = 'postgres://ann:hunter2@db:0/game'",
                "storage.url = 'postgres://ann:hunter2/game'",
                "storage.url = 'postgres://ann:hunter2@db/game?ssl_mode=require'",
                "storage.url = postgres://ann:hunter2@db/game",
                "storage = 'postgres://ann:hunter2@db/game'"
            })
    void aBadUrlIsRefusedWithoutBeingShown(String toml) {
        assertThatThrownBy(() -> Settings.parse(toml))
                .isInstanceOf(ConfigException.class)
                .hasMessageNotContaining("hunter");
    }

    @ParameterizedTest
    @ValueSource(strings = {"uri", "URL", "ulr", "urls", "database_url", "postgres_uri", "dsn"})
    void aTypoOfUrlIsReported(String key) {
        assertThatThrownBy(() -> Settings.parse("[storage]\n" + key + " = 'postgres://ann:hunter2@db/game'"))
                .hasMessageContaining("unknown key storage." + key)
                .hasMessageNotContaining("hunter");
    }

    @Test
    void theManualsUrlWorksBesideKeysOfTheRustCitadel() throws Exception {
        Settings settings =
                Settings.parse(Pages.examples("database", "toml").get(0) + "[[storage.indexes]]\nname = 'a'");

        assertThat(settings.storage().url().options()).containsEntry("sslmode", "verify-full");
        assertThat(settings.ignoredKeys()).containsExactly("storage.indexes");
    }

    @Test
    void anEmptyVariableDoesNotFallBackToSqlite() throws ConfigException {
        assertThat(SettingsLoader.load(null, Map.of("CITADEL_STORAGE_URL", "postgres://ann@db"), Map.of())
                        .storage()
                        .url())
                .hasToString("postgres://db:5432/ann");
        assertThatThrownBy(() -> SettingsLoader.load(null, Map.of("CITADEL_STORAGE_URL", ""), Map.of()))
                .hasMessageContaining("CITADEL_STORAGE_URL is \"\"");
    }

    @Test
    void theDatabaseCannotBeInTheMapsFolderAndItsFolderIsNotAKeyOfStorage() {
        assertThatThrownBy(() -> Settings.parse("runtime.data_dir = 'maps/'"))
                .hasMessageContaining("is the maps folder");
        assertThatThrownBy(() -> Settings.parse("storage.data_dir = 'saves'"))
                .hasMessageContaining("did you mean runtime.data_dir");
    }
}
