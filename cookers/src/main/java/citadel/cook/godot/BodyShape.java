package citadel.cook.godot;

import citadel.cook.godot.Shapes3D.Shape;
import citadel.cook.godot.tree.SceneNode;
import org.joml.Matrix4dc;

/**
 * One shape of a static body.
 *
 * @param node what messages name
 * @param local its transform in the body
 */
record BodyShape(SceneNode node, Shape shape, Matrix4dc local, String surface) {}
