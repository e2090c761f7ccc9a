package citadel.cli;

import static org.assertj.core.api.Assertions.assertThat;

import citadel.fixtures.Corpus;
import citadel.fixtures.LayeredLevel;
import citadel.map.cmap.CmapWriter;
import citadel.testing.Gorge;
import citadel.testing.Page;
import citadel.testing.Picture;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.awt.BasicStroke;
import java.awt.Shape;
import java.awt.geom.Point2D;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code inspect} and {@code preview} on a layered grid. The figures are counted from the drawing in {@link Gorge}. */
class LayeredPlanTest {
    private static final ObjectMapper JSON = new ObjectMapper();

    @TempDir
    Path folder;

    private Path gorge;

    @BeforeEach
    void write() throws Exception {
        gorge = Gorge.write(folder);
    }

    @Test
    void theReportCountsCellsAndEntities() throws Exception {
        JsonNode report = json(gorge);

        assertThat(report.get("layers")).isEqualTo(JSON.readTree("""
                {"columns": 16, "rows": 10, "open": 95, "water": 18, "ledges": 3, "blocked": 62, "walled": 1, "forced": 1,
                 "heights": [{"height": 0, "cells": 1}, {"height": 3, "cells": 38}, {"height": 4, "cells": 27},
                             {"height": 5, "cells": 4}, {"height": 15, "cells": 7}],
                 "entities": {"object": 1, "warp": 2}}"""));
        assertThat(report.get("warnings")).isEmpty();
    }

    @Test
    void theManualShowsWhatTheCommandsGive() throws Exception {
        List<String> examples = Page.read("layered-views.md").examples("console");

        assertThat(examples).hasSize(3);
        for (String example : examples) {
            Object[] arguments = Stream.of(
                            example.lines().findFirst().orElseThrow().split(" "))
                    .skip(2)
                    .map(word -> word.contains(".") ? folder.resolve(word) : word)
                    .toArray();
            assertThat(Commands.run(arguments).succeeded().out().replace(folder + "/", ""))
                    .isEqualTo(example.substring(example.indexOf('\n') + 1));
        }
        assertThat(Picture.read(folder.resolve("gorge.svg")).texts())
                .isEqualTo(Picture.read(Corpus.projectRoot().resolve("docs/operate/gorge.svg"))
                        .texts());
    }

    @Test
    void warnsOfEntitiesThatNoWalkerComesTo() throws Exception {
        LayeredLevel level = new LayeredLevel("3#3#4", "33344")
                .entity("door", "warp", 1, 0, 0)
                .entity("trap", "trigger", 0, 0, 4)
                .entity("attic", "trigger", 4, 0, 4)
                .entity("twin", "object", -2, 0, 3);

        assertThat(json(save(level)).get("warnings"))
                .map(warning -> warning.get("code").asText() + ": "
                        + warning.get("message").asText())
                .satisfiesExactly(
                        text -> assertThat(text).startsWith("entity_off_grid").endsWith("twin at cell (-2, 0)"),
                        text -> assertThat(text)
                                .startsWith("entity_wrong_height")
                                .contains(": trap at cell (0, 0) has height 4 and its cell 3;"),
                        text -> assertThat(text)
                                .startsWith("markers_unreachable")
                                .contains(": door, trap; attic;"));
        assertThat(json(save(new LayeredLevel("##"))).get("warnings").findValuesAsText("code"))
                .containsExactly("no_open_cell");
    }

    @Test
    void partsThatWarpsJoinAndClonesOffTheGridAreNoFault() throws Exception {
        LayeredLevel level = new LayeredLevel("3#33")
                .entity("down", "warp", 0, 0, 3)
                .entity("up", "warp", 2, 0, 3)
                .entity("trap", "trigger", 3, 0, 3)
                .entity("twin", "clone", -2, 0, 0);

        assertThat(json(save(level)).get("warnings")).isEmpty();
    }

    @Test
    void aBridgeDoesNotJoinTheLevelsThatCrossThere() throws Exception {
        LayeredLevel level = new LayeredLevel("#3#", "4f4", "#3#")
                .entity("road", "warp", 1, 0, 3)
                .entity("deck", "trigger", 0, 1, 4);

        assertThat(json(save(level)).get("warnings").findValuesAsText("code")).containsExactly("markers_unreachable");
    }

    @Test
    void thePlanDrawsEachCellAsWhatItIs() throws Exception {
        Picture plan = draw();

        assertThat(Stream.of("height-0", "height-3", "height-4", "height-15", "water", "ledge", "blocked")
                        .map(role -> cellsIn(plan, plan.shape(role))))
                .containsExactly(1, 38, 27, 7, 18, 3, 62);
        assertThat(plan.shape("height-0").contains(at(plan, 2.5, 6.5))).isTrue();
        assertThat(plan.shape("walled-edge").contains(at(plan, 3.95, 8.5))).isTrue();
        assertThat(plan.shape("walled-edge").contains(at(plan, 3.05, 8.5))).isFalse();
        // The arrow of a ledge that is jumped to the south is wide at its north end.
        assertThat(plan.shape("jump").contains(at(plan, 12.75, 6.37))).isTrue();
        assertThat(plan.shape("jump").contains(at(plan, 12.75, 6.63))).isFalse();
        assertThat(plan.texts()).contains("Height 15 (bridge)", "hermit").noneMatch(text -> text.contains("navmesh"));

        Commands.run("preview", gorge, "-o", folder.resolve("plan.png")).succeeded();
        Point2D cliff = at(plan, 1.5, 1.5);
        assertThat(ImageIO.read(folder.resolve("plan.png").toFile()).getRGB((int) cliff.getX(), (int) cliff.getY()))
                .isEqualTo(0xFFFBD988);
    }

    @Test
    void aRouteIsDashedOnlyUnderTheBridge() throws Exception {
        Picture under = draw("--path", "88,3,24", "88,3,136");
        Picture over = draw("--path", "40,4,72", "200,4,72");

        assertThat(cellsIn(under, line(under, "path-under"))).isEqualTo(1);
        assertThat(line(under, "path-under").contains(at(under, 5.5, 4.5))).isTrue();
        assertThat(cellsIn(under, line(under, "path"))).isEqualTo(7);
        assertThat(cellsIn(over, line(over, "path-under"))).isZero();
        assertThat(cellsIn(over, line(over, "path"))).isEqualTo(11);
    }

    @Test
    void surfingCrossesWaterAndPassesUnderTheBridge() throws Exception {
        assertThat(draw("--path", "gate", "hermit").texts()).contains("water", "In the way");
        assertThat(draw("--path", "120,1,136", "120,1,24", "--surf").texts())
                .contains("7 steps", "Path under a bridge");
    }

    private Picture draw(String... flags) throws Exception {
        Path svg = folder.resolve("plan.svg");
        Commands.run(Stream.concat(Stream.of("preview", gorge, "-o", svg), Stream.of(flags))
                        .toArray())
                .succeeded();
        return Picture.read(svg);
    }

    private static Shape line(Picture plan, String role) {
        return new BasicStroke(3).createStrokedShape(plan.shape(role));
    }

    private static int cellsIn(Picture plan, Shape shape) {
        int count = 0;
        for (int y = 0; y < 10; y++) {
            for (int x = 0; x < 16; x++) {
                count += shape.contains(at(plan, x + 0.5, y + 0.5)) ? 1 : 0;
            }
        }
        return count;
    }

    private static Point2D at(Picture plan, double x, double y) {
        return plan.pixel(16, x, y);
    }

    private Path save(LayeredLevel level) throws Exception {
        return Files.write(folder.resolve("level.map"), CmapWriter.write(level.map("level")));
    }

    private static JsonNode json(Path level) throws Exception {
        return JSON.readTree(
                Commands.run("inspect", level, "--json").succeeded().out());
    }
}
