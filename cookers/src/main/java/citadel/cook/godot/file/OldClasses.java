package citadel.cook.godot.file;

import static java.util.Map.entry;

import java.util.Map;
import java.util.Set;

/** The names from Godot 3 that Godot 4 still accepts, for the classes that can affect collision or placement. */
final class OldClasses {
    private static final Set<String> GAINED_3D = Set.of(("Area BoneAttachment BoxShape Camera CapsuleShape"
                    + " CollisionPolygon CollisionShape ConcavePolygonShape ConvexPolygonShape CPUParticles CSGBox"
                    + " CSGCombiner CSGCylinder CSGMesh CSGPolygon CSGSphere CSGTorus CylinderShape DirectionalLight"
                    + " HeightMapShape MeshInstance MultiMeshInstance OmniLight Path PathFollow PhysicalBone RayCast"
                    + " RemoteTransform RigidBody Skeleton SoftBody SphereShape SpotLight SpringArm StaticBody"
                    + " VehicleBody VehicleWheel")
            .split(" ", -1));

    private static final Map<String, String> RENAMED = Map.ofEntries(
            entry("AnimatedSprite", "AnimatedSprite2D"),
            entry("CubeMesh", "BoxMesh"),
            entry("GIProbe", "VoxelGI"),
            entry("KinematicBody", "CharacterBody3D"),
            entry("KinematicBody2D", "CharacterBody2D"),
            entry("LineShape2D", "WorldBoundaryShape2D"),
            entry("NavigationMeshInstance", "NavigationRegion3D"),
            entry("NavigationPolygonInstance", "NavigationRegion2D"),
            entry("Particles", "GPUParticles3D"),
            entry("PlaneShape", "WorldBoundaryShape3D"),
            entry("Position2D", "Marker2D"),
            entry("Position3D", "Marker3D"),
            entry("RayShape", "SeparationRayShape3D"),
            entry("RayShape2D", "SeparationRayShape2D"),
            entry("RigidDynamicBody2D", "RigidBody2D"),
            entry("RigidDynamicBody3D", "RigidBody3D"),
            entry("RoomGroup", "Node3D"),
            entry("SoftDynamicBody3D", "SoftBody3D"),
            entry("Spatial", "Node3D"),
            entry("Sprite", "Sprite2D"),
            entry("Viewport", "SubViewport"));

    private OldClasses() {}

    static String newName(String name) {
        return GAINED_3D.contains(name) ? name + "3D" : RENAMED.getOrDefault(name, name);
    }
}
