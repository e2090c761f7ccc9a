package citadel.lua.vm;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JsonTest {
    @TempDir
    Path directory;

    private String result(String expression) {
        String source = "print((select(2, pcall(function() return " + expression + " end))))";
        return new Sandbox(directory, source).start().printed().strip().replace("main.lua:1: ", "");
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "=>", quoteCharacter = '`', textBlock = """
            {b = 1, a = {true, false}, ['é'] = 0, Z = 'x'} => {"Z":"x","a":[true,false],"b":1,"é":0}
            {1.0, 0.1, 1/3, -2.5e-7, 76561198000000001}    => [1,0.1,0.3333333333333333,-2.5E-7,76561198000000001]
            '"\\\\\\n\\0😀'                                => "\\"\\\\\\n\\u0000😀"
            {1893456007.6, -1e7 - 0.5, 0.0001, 1e-6}       => [1893456007.6,-10000000.5,0.0001,0.000001]
            nil                                            => null
            {{}, json.object(), json.array()}              => [[],{},[]]
            {1, nil, 3}                                    => {"1":1,"3":3}
            {1, x = 2}                                     => {"1":1,"x":2}
            json.array({1, nil, 3})                        => [1,null,3]
            json.object({7})                               => {"1":7}
            {hp = {0/0}}                                   => cannot encode nan at 'hp[1]': JSON has only finite numbers
            {a = {b = print}}                              => cannot encode a function at 'a.b': JSON has no such type
            {'\\xff'}                                      => cannot encode a string that is not UTF-8 at '[1]': write binary data as hexadecimal
            {[1.5] = 1}                                    => cannot encode a fraction used as a key at '[1.5]': use strings or integers as keys
            {1, ['1'] = 2}                                 => cannot encode a key that is there both as a number and as a string at '1': keep one of them
            {_G}                                           => cannot encode a table that contains itself at '[1]._G': remove the cycle
            json.array({[1e9] = 1})                        => cannot encode more than 16 MiB of JSON
            """)
    void encodes(String value, String expected) {
        assertThat(result("json.encode(" + value + ")")).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "=>", quoteCharacter = '`', textBlock = """
            { "b": [], "a": {}, "c": null }          => {"a":{},"b":[]}
            [1, null, 3, null]                       => [1,null,3]
            [9223372036854775807, 1e2, -0, 1e19]     => [9223372036854775807,100,0,1.0E19]
            [18446744073709551615]                   => [1.8446744073709552E19]
            \uFEFF"\\ud83d\\ude00\\u00e9"            => "😀é"
            {"1": "5", "1": "6"}                     => {"1":"6"}
            ` `                                      => invalid JSON at line 1, column 2: the text is empty
            [1] 2                                    => invalid JSON at line 1, column 6: more text follows the value
            [1e999]                                  => invalid JSON at line 1, column 7: the number is too large
            [NaN]                                    => invalid JSON at line 1, column 5: NaN and Infinity are not JSON numbers
            [1, 2                                    => invalid JSON at line 1, column 6: it is cut short, or a bracket or a quote is not closed
            "\\ud83d"                                => invalid JSON at line 1, column 9: an escape gives half of a surrogate pair
            """)
    void decodes(String text, String encodedAgain) {
        assertThat(result("json.encode(json.decode([==[" + text + "]==]))")).isEqualTo(encodedAgain);
    }

    @Test
    void hasLimits() {
        assertThat(result("#json.encode(json.decode(('['):rep(100) .. (']'):rep(100)))"))
                .isEqualTo("200");
        assertThat(result("json.encode({json.decode(('['):rep(100) .. (']'):rep(100))})"))
                .contains("nested more than 100 deep");
        assertThat(result("json.decode(('['):rep(1e6))")).endsWith("nested more than 100 deep");
        assertThat(result("json.decode((' '):rep(2^24 + 1))")).isEqualTo("cannot decode more than 16 MiB of JSON");
        assertThat(result("json.decode('\"\\xff\"')")).isEqualTo("invalid JSON: the text is not UTF-8");
    }
}
