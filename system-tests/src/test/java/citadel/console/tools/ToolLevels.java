package citadel.console.tools;

import citadel.fixtures.Blockout;
import citadel.map.TriangleMesh;

/** Level files with known faults. */
final class ToolLevels {
    /** A wall at x = 6 whose one door is 0.5 m wide, at z = 2. */
    static final String NARROW_DOOR = obj(hall().box(6, 0, 6.2, 2, 0, 3).box(6, 2.5, 6.2, 6, 0, 3));

    static final String TILESET = """
            <tileset name="walls" tilewidth="32" tileheight="32" tilecount="1" columns="1">
             <tile id="0"><objectgroup><object id="1" x="0" y="0" width="32" height="32"/></objectgroup></tile>
            </tileset>""";

    private ToolLevels() {}

    static Blockout hall() {
        return new Blockout().floor(0, 0, 12, 6, 0);
    }

    /** A map whose only collision comes from a tileset. */
    static String tmx(String tileset) {
        return """
                <map orientation="orthogonal" width="3" height="2" tilewidth="32" tileheight="32">
                 <tileset firstgid="1" source="%s"/>
                 <layer name="Things" width="3" height="2"><data encoding="csv">0,1,0,0,0,0</data></layer>
                </map>""".formatted(tileset);
    }

    static String obj(Blockout level) {
        TriangleMesh mesh = level.mesh();
        StringBuilder text = new StringBuilder();
        float[] xyz = mesh.coordinates();
        for (int at = 0; at < xyz.length; at += 3) {
            text.append("v " + xyz[at] + " " + xyz[at + 1] + " " + xyz[at + 2] + "\n");
        }
        int[] corners = mesh.indices();
        for (int at = 0; at < corners.length; at += 3) {
            text.append("f " + (corners[at] + 1) + " " + (corners[at + 1] + 1) + " " + (corners[at + 2] + 1) + "\n");
        }
        return text.toString();
    }
}
