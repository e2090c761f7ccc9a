using System.Linq;
using Citadel.MapExporter.Core;
using UnityEditor;
using UnityEngine;

namespace Citadel.MapExporter
{
    /// <summary>A terrain collider's ground and the colliders of its painted trees.</summary>
    internal static class TerrainCollector
    {
        public static void Collect(string owner, TerrainCollider collider, Level level, Report report)
        {
            TerrainData data = collider.terrainData;
            Vec3 corner = collider.transform.position.ToCore(), size = data.size.ToCore();
            int samples = data.heightmapResolution;
            bool[,] solid = data.GetHoles(0, 0, samples - 1, samples - 1);
            level.Add(owner, Colliders.Surface(collider),
                HeightField.Of(corner, size, solid, () => data.GetHeights(0, 0, samples, samples)));

            bool treesCollide = TreesCollide(collider);
            ILookup<int, TreeInstance> treesOfKind = data.treeInstances.ToLookup(tree => tree.prototypeIndex);
            TreePrototype[] kinds = data.treePrototypes;
            for (int kind = 0; kind < kinds.Length; kind++)
            {
                GameObject prefab = kinds[kind].prefab;
                // Unity stores a random rotation for every tree, but uses it only with a LODGroup on the prefab's root.
                bool turns = prefab != null && prefab.TryGetComponent(out LODGroup _);
                Placement[] trees = treesOfKind[kind].Select(tree => Placement.Of(
                    corner + size * tree.position.ToCore(),
                    Rotation.AboutY(turns ? tree.rotation : 0),
                    new Vec3(tree.widthScale, tree.heightScale, tree.widthScale))).ToArray();
                if (trees.Length == 0)
                {
                    continue;
                }
                if (prefab == null)
                {
                    report.LeaveOut($"{owner}, {trees.Length} trees of kind {kind}", "their prefab is missing");
                    continue;
                }
                foreach (SceneNode node in SceneNode.Walk(prefab, owner))
                {
                    foreach (Collider part in node.Object.GetComponents<Collider>())
                    {
                        string reason = !treesCollide ? "Enable Tree Colliders is off"
                            : !Colliders.IsPrimitive(part) ? "a tree collides only as a box, sphere or capsule"
                            : node.WhyNotSolid(part);
                        if (reason != null)
                        {
                            report.LeaveOut($"{node.Describe(part)}, on {trees.Length} trees", reason);
                            continue;
                        }
                        Placement inPrefab = InPrefab(part.transform, prefab.transform);
                        Plant(node.Describe(part), part, inPrefab, trees, level);
                    }
                }
            }
        }

        // The Inspector's check box has no scripting property.
        private static bool TreesCollide(TerrainCollider collider)
        {
            using (var fields = new SerializedObject(collider))
            {
                return fields.FindProperty("m_EnableTreeColliders").boolValue;
            }
        }

        // A tree keeps the scale of its prefab's root, and takes the place of its position and rotation.
        private static Placement InPrefab(Transform part, Transform root)
        {
            Rotation back = root.rotation.ToCore().Inverse;
            return part.ToCore().Under(Placement.Of(back.Apply(root.position.ToCore() * -1), back, new Vec3(1, 1, 1)));
        }

        private static void Plant(string owner, Collider part, Placement inPrefab, Placement[] trees, Level level)
        {
            string surface = Colliders.Surface(part);
            for (int i = 0; i < trees.Length; i++)
            {
                string tree = $"{owner}, tree {i}";
                Placement at = inPrefab.Under(trees[i]);
                at.Check(tree);
                level.Add(tree, surface, Colliders.Primitive(part, at, coarse: true));
            }
        }
    }
}
