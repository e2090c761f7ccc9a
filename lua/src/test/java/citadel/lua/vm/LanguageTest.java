package citadel.lua.vm;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Results that are written out, so they are checked even where there is no reference interpreter. */
class LanguageTest {
    @TempDir
    Path directory;

    private String printed(String source) {
        return new Sandbox(directory, source).start().printed().stripTrailing().replace('\t', ' ');
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "=>", quoteCharacter = '`', textBlock = """
            ('%.2f %e %g'):format(3.14159, 3.14159, 3.14159)       => 3.14 3.141590e+00 3.14159
            ('[%5s][%.2s][%s]'):format('a', 'xyz', nil)            => [    a][xy][nil]
            ('%d'):format(1700000000000), #('%s'):format('a\\0b')  => 1700000000000 3
            1700000000.123 .. '', 1e100, 0.1 + 0.2, -1/0           => 1700000000.123 1e+100 0.3 -inf
            76561198000000001, (2147483647 * 2147483647) % 1000    => 76561198000000001 609
            pcall(function() return 5 % 0 end)                     => false main.lua:1: attempt to perform 'n%0'
            math.log(8, 2), math.atan(1, -1)                       => 3.0 2.3561944901923
            table.unpack({1, nil, 3})                              => 1 nil 3
            ('x'):rep(3, ','), #('x'):rep(-1)                      => x,x,x 0
            tonumber('-'), tonumber('5\\n')                        => nil 5
            '\\u{48}', 'é' < 'z', #'😀', utf8.len('😀')            => H false 4 1
            ('\\xe9a'):upper():byte(1, -1)                         => 233 65
            ('a,b'):gsub('[^,]*', 'x')                             => x,x 2
            ('hi you'):find('%f[%a]')                              => 1 0
            string.unpack('>I8', string.pack('>I8', 1 << 53 | 1))  => 9007199254740993 9
            bit32.bnot(0), bit32.arshift(0x80000000, 31)           => 4294967295 4294967295
            bit32.band(), bit32.lshift(1, 32), bit32.extract(6, 1) => 4294967295 0 1
            """)
    void givesTheResultsOfLua54(String expressions, String expected) {
        assertThat(printed("print(" + expressions + ")")).isEqualTo(expected);
    }

    @Test
    void refusesWhatWouldOtherwiseBeSilentlyLost() {
        assertThat(printed("print(pcall(bit32.band, 1.5, 1))")).contains("no integer representation");
        assertThat(printed("print(pcall(bit32.extract, 1, 30, 3))")).contains("#3 to 'bit32.extract'");
        assertThat(printed("print(pcall(string.format, '%d', 2^63))")).contains("no integer representation");
        assertThat(printed("print(pcall(setmetatable, {}, {__gc = print}))")).contains("'__gc' is not supported");
    }

    @Test
    void sortIsStableAndTakesAnyComparator() {
        assertThat(printed("""
                local t = {'b2', 'a1', 'b1', 'a2', 'b0'}
                table.sort(t, function(x, y) return x:byte() < y:byte() end)
                local many = {}
                for i = 1, 100 do many[i] = i % 3 end
                table.sort(many, function(x, y) return x <= y end)
                print(table.concat(t, ' '), many[33], many[34], many[100])
                """)).isEqualTo("a1 a2 b2 b1 b0 0 1 2");
    }

    @Test
    void randomNumbersCoverTheirRangeAndFollowTheirSeed() {
        assertThat(printed("""
                local function draws()
                  math.randomseed(42)
                  local seen, above = {}, 0
                  for _ = 1, 1000 do
                    seen[math.random(3)] = true
                    seen[math.maxinteger - math.random(math.maxinteger - 1, math.maxinteger) + 4] = true
                    above = above + (math.random(1, 3e9) > 2^31 and 1 or 0)
                  end
                  return #seen, seen[0], above > 200 and above < 370, math.random()
                end
                local count, zero, spread, last = draws()
                print(count, zero, spread, last == select(4, draws()), last ~= math.random())
                """)).isEqualTo("5 nil true true true");
    }
}
