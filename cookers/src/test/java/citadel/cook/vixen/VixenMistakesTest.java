package citadel.cook.vixen;

import static citadel.cook.vixen.Scenes.box;
import static citadel.cook.vixen.Scenes.combined;
import static citadel.cook.vixen.Scenes.with;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import citadel.cook.Cooked;
import java.nio.file.Path;
import java.util.Collections;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class VixenMistakesTest {
    private static final String FLOOR = box("0 -9 0", "20 1 20");
    private static final String WALL = box("0 0 0", "6 3 1");
    private static final String DOOR = box("0 0 0", "1 2 1");

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {parameters: {kind: Box, size: 4, 3, 1}}             | size
            {parameters: {size: 4,1,1, kind: Box}}               | size
            {position: 1, -2.5 3}                                | position
            {components: [!BoxCollision {halfExtents: 1, .5, 1}]} | halfExtents
            """)
    void commasThatSplitAVectorAreRefused(String entity, String key) {
        assertThatThrownBy(() -> Scenes.cook(folder, FLOOR, entity))
                .hasMessageContainingAll("line 3: ", "a comma ends the value of \"" + key, "spaces", "quotes");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {parameters: {kind: Box}}                          | has no size
            {parameters: {kind: Box, size: 4 3}}               | size "4 3" leaves the shape 0.1 mm thick
            {parameters: {kind: DoorFrame, size: 4 3 1}}       | has no inner
            {parameters: {size: 4 3 1}}                        | has no kind
            {parameters: {kind: Cube, size: 4 3 1}}            | "Cube" is not known, so the shape is left out; use Box, Plane
            {shape: Box}                                       | "Box" is not known, so the shape is left out; use Cube, Sphere
            {parameter: {kind: Box}}                           | "parameter" is ignored; did you mean parameters?
            {child: []}                                        | "child" is ignored; did you mean children?
            {components: [!BoxCollision {center: 1}]}          | "center" is ignored; did you mean centre?
            {components: [!BoxCollision {halfExtent: 1}]}      | did you mean halfExtents?
            {components: [!BoxCollision {}]}                   | has no halfExtents
            {components: [!BoxCollision {halfExtents: 1}]}     | leaves the box no volume
            {mesh: {positions: [0, 1, 0 1], corners: [0, 1, 2]}} | mesh has no faces
            {rotation: 0 90 0}                                 | a quaternion x y z w and not angles
            """)
    void aLikelyMistakeIsAWarningWithItsLine(String entity, String message) throws Exception {
        assertThat(Scenes.cook(folder, FLOOR, entity).warnings())
                .anySatisfy(
                        warning -> assertThat(warning).startsWith("line 3: ").contains(message));
    }

    @Test
    void whatIsMeantGetsNoNote() throws Exception {
        Cooked cooked = Scenes.cook(
                folder,
                "{prefab: '', 3: x, rotation: 0 0.7 0 0.7, parameters: {kind: Plane, size: '4, 0, 1'}}",
                combined("Union", WALL, "{children: [" + DOOR + "]}"),
                combined("Difference", with("children: [" + FLOOR + "]", WALL), combined("Union", DOOR)));
        assertThat(cooked.lines()).isEmpty();
    }

    @Test
    void aBooleanReplacesItsOwnShape() throws Exception {
        Cooked cooked = Scenes.cook(folder, with("boolean: Difference, children: [" + DOOR + "]", WALL));
        assertThat(Scenes.contains(cooked.map(), 2, 1, 0)).isFalse();
        assertThat(cooked.warnings()).singleElement().asString().contains("line 2", "its own shape is left out");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {children: [{children: [{parameters: {kind: Box, size: 1 2 1}}]}]} | the shapes under it are no operands
            {components: [!BoxCollision {halfExtents: 1 2 1}]}                 | a !BoxCollision is no operand
            """)
    void aCutterThatIsNoOperandStaysSolid(String cutter, String message) throws Exception {
        Cooked cooked = Scenes.cook(folder, combined("Difference", WALL, with("name: Door", cutter)));
        assertThat(Scenes.contains(cooked.map(), 0.1, 1, 0.2)).isTrue();
        assertThat(cooked.warnings()).singleElement().asString().contains("line 2", "\"Door\"", message);
    }

    @Test
    void aBooleanThatLeaksSaysSo() throws Exception {
        String nestedPyramids = "{mesh: {positions: [0 0 0, 9 0 0, 0 9 0, 0 0 9, 1 1 1, 4 1 1, 1 4 1, 1 1 4],"
                + " corners: [0,2,1, 0,1,3, 0,3,2, 1,2,3, 4,6,5, 4,5,7, 4,7,6, 5,6,7], faces: [3,3,3,3,3,3,3,3]}}";
        Cooked cooked = Scenes.cook(folder, combined("Difference", nestedPyramids, box("0 2 0", "30 30 30")));
        assertThat(cooked.warnings()).singleElement().asString().contains("line 2", "not watertight");
    }

    @Test
    void manyWarningsAreCounted() throws Exception {
        String[] specks = Collections.nCopies(45, "{parameters: {kind: Box}}").toArray(String[]::new);
        assertThat(Scenes.cook(folder, specks).lines()).hasSize(41).endsWith("warnings that are not listed: 5");
    }
}
