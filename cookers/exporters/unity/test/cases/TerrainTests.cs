using System;
using System.Linq;
using UnityEngine;
using static Editor;
using Vector = System.Numerics.Vector3;

static class TerrainTests
{
    public static void TrueIsGroundAndTerrainIsNeitherTurnedNorScaled()
    {
        TerrainData data = AddTerrain(3, V(4, 10, 6)).Moved(100, 1, 200).Turned(30).Scaled(2, 2, 2).terrainData;
        data.HeightAt = (x, z) => 0.1f * x + 0.01f * z;
        data.SolidAt = (x, z) => x == 1 && z == 0;
        MapFile map = Export();
        Check.Equal(2, map.Triangles.Length);
        Check.At(map.Min, 102, 2, 200);
        Check.At(map.Max, 104, 3.1f, 203);
        Check.True(map.Triangles.All(t => MapFile.Normal(t).Y > 0), "faces that point up");
        Check.True(map.Triangles.All(t => t.Contains(map.Min) && t.Contains(map.Max)), "a cut from the cell's first corner");
    }

    public static void AMillionTrianglesAreExported()
    {
        AddTerrain(709, V(708, 50, 708)).terrainData.HeightAt = (x, z) => x * z % 7 / 50f;
        Check.Has(ClickExport(Output), $"triangles: {2 * 708 * 708}, vertices: {709 * 709},");
        System.IO.File.Delete(Output);
    }

    public static void TreesStandWhereTheyArePaintedAtTheirOwnSize()
    {
        Transform oak = Prefab().Moved(50, 60, 70).Turned(20).Scaled(2, 2, 2);
        oak.gameObject.AddComponent<LODGroup>();
        Add<CapsuleCollider>("Trunk", oak).Moved(1, 2, 0).MadeOf("Bark").With(it => it.height = 4);
        Forest(oak).terrainData.SolidAt = (x, z) => false;
        MapFile map = Export();
        // The tree is at (125, 5, 75). The trunk is 1 m along its X, which a quarter turn makes -Z, and 12 m up.
        ShapeTests.CheckRound(map, new Vector(125, 5.5f, 74), new Vector(125, 28.5f, 74), 0.5, 0.999, 1.18);
        Check.Items(map.Surfaces.Distinct(), "Bark");
        Check.Equal(64, map.Triangles.Length);
    }

    public static void ATreeWithNoLodGroupOnItsRootIsNotTurned()
    {
        Transform oak = Prefab().Scaled(2, 2, 2);
        Add<CapsuleCollider>("Trunk", oak).Moved(1, 2, 0).With(it => it.height = 4).gameObject.AddComponent<LODGroup>();
        Forest(oak).terrainData.SolidAt = (x, z) => false;
        ShapeTests.CheckRound(Export(), new Vector(126, 5.5f, 75), new Vector(126, 28.5f, 75), 0.5, 0.999, 1.18);
    }

    public static void TreeCollidersThatDoNotCollideAreListed()
    {
        Transform oak = Prefab();
        AddMesh("Crown", BoxMesh(V(0, 0, 0), V(1, 1, 1)), oak);
        Add<SphereCollider>("Shade", oak).isTrigger = true;
        TerrainCollider terrain = Forest(oak);
        const string Owner = "Main/Terrain (TerrainCollider)";
        Check.Equal(2, Export().Triangles.Length);
        Check.Items(LeftOut,
            Owner + "/Oak/Crown (MeshCollider), on 1 trees: a tree collides only as a box, sphere or capsule.",
            Owner + "/Oak/Shade (SphereCollider), on 1 trees: it is a trigger.");

        Add<CapsuleCollider>("Trunk", oak);
        terrain.TreeColliders = false;
        Check.Equal(2, Export().Triangles.Length);
        Check.Has(LeftOut.Last(), "Trunk (CapsuleCollider), on 1 trees: Enable Tree Colliders is off.");

        terrain.terrainData.treePrototypes[1].prefab = null;
        Export();
        Check.Items(LeftOut, Owner + ", 1 trees of kind 1: their prefab is missing.");
    }

    private static Transform Prefab() => new GameObject("Oak").transform;

    private static TerrainCollider Forest(Transform prefab)
    {
        TerrainCollider terrain = AddTerrain(2, V(100, 10, 100)).Moved(100, 0, 0);
        terrain.terrainData.treePrototypes = new[] { new TreePrototype(), new TreePrototype { prefab = prefab.gameObject } };
        terrain.terrainData.treeInstances = new[]
        {
            new TreeInstance { prototypeIndex = 1, position = V(0.25, 0.5, 0.75), widthScale = 0.5f, heightScale = 3, rotation = (float)Math.PI / 2 },
        };
        return terrain;
    }
}
