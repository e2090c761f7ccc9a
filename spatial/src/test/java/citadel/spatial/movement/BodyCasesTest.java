package citadel.spatial.movement;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import citadel.map.MapException;
import citadel.map.UpAxis;
import citadel.map.Vec3;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Runs the cases that the JavaScript body runs too. Their file explains its lines, and how to record them again. */
class BodyCasesTest {
    private static final Path CASES = Path.of(System.getProperty("citadel.root"), "web/client/test/body-cases.txt");
    private static final double RECORDED_WITHIN = 1e-5;

    @ParameterizedTest
    @EnumSource(UpAxis.class)
    void theBodyMovesAsRecordedAndAsWorkedOut(UpAxis up) throws IOException, MapException {
        boolean recording = up == UpAxis.Y && Boolean.getBoolean("citadel.regenerate");
        List<String> lines = new ArrayList<>(Files.readAllLines(CASES));
        BodyCase current = new BodyCase(up);
        for (int i = 0; i < lines.size(); i++) {
            String[] halves = lines.get(i).split(" -> ", -1);
            String[] words = halves[0].split(" ", -1);
            String place = "line " + (i + 1) + ": " + lines.get(i);
            switch (words[0]) {
                case "", "#" -> {}
                case "case" -> current = new BodyCase(up);
                case "set" -> current.set(words[1], Double.parseDouble(words[2]));
                case "check" -> assertNear(current.feet(), numbers(words, 1), numbers(words, 4)[0], place);
                case "go", "jump", "wander" -> {
                    current.run(words[0], numbers(words, 1));
                    Vec3 feet = current.feet();
                    int grounded = current.isGrounded() ? 1 : 0;
                    if (recording) {
                        lines.set(
                                i,
                                String.format(
                                        Locale.ROOT,
                                        "%s -> %.6f %.6f %.6f %d",
                                        halves[0],
                                        feet.x(),
                                        feet.y(),
                                        feet.z(),
                                        grounded));
                    } else {
                        double[] recorded = numbers(halves[1].split(" ", -1), 0);
                        assertNear(feet, recorded, RECORDED_WITHIN, place);
                        assertThat(grounded).as(place).isEqualTo((int) recorded[3]);
                    }
                }
                default -> current.build(words[0], numbers(words, 1));
            }
        }
        if (recording) {
            Files.writeString(CASES, String.join("\n", lines) + "\n");
        }
    }

    private static void assertNear(Vec3 feet, double[] expected, double tolerance, String place) {
        double[] actual = {feet.x(), feet.y(), feet.z()};
        for (int axis = 0; axis < 3; axis++) {
            if (!Double.isNaN(expected[axis])) {
                assertThat(actual[axis]).as("%s, at %s", place, feet).isCloseTo(expected[axis], within(tolerance));
            }
        }
    }

    private static double[] numbers(String[] words, int first) {
        return Arrays.stream(words, first, words.length)
                .mapToDouble(word -> word.equals("*") ? Double.NaN : Double.parseDouble(word))
                .toArray();
    }
}
