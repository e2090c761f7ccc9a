package citadel.cook.godot;

import citadel.cook.godot.Shapes.Shape;
import citadel.cook.godot.tree.Node;
import org.joml.Matrix4dc;

/**
 * One shape of a static body.
 *
 * @param node what messages name
 * @param local its transform in the body
 */
record Part(Node node, Shape shape, Matrix4dc local, String surface) {}
