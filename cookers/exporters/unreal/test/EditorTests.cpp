// Loading, the menu and the commandlet, in the stand-in editor.
#include "CitadelCook.h"
#include "TestWorld.h"

std::unique_ptr<IModuleInterface> MakeModule();

namespace {

UWorldPartition& Partition(TestWorld& Test, ULevel& Level) {
    Level.Partition = &Test.Make<UWorldPartition>("Partition");
    Level.Partition->Level = &Level;
    return *Level.Partition;
}

TEST(PartitionsAndLevelInstancesAreLoadedInsideEachOther) {
    TestWorld Test;
    ALevelInstance& House = Test.Make<ALevelInstance>("House");
    House.Content = &Test.Make<ULevel>("/Game/House");
    House.Content->InstancesOutward.Add(&House);
    AActor& Door = Test.LooseCube("Door", 0);
    Door.Primitives[0]->Mobility = EComponentMobility::Movable;
    Partition(Test, *House.Content).Unloaded.Items = {{&Test.LooseCube("Wall", 200)}, {&Door}, {&Test.LooseCube("Variant", 900), false, true}};
    Partition(Test, Test.Level).Unloaded.Items = {{&Test.LooseCube("Far", -200)}, {&House}};
    ALevelInstance& Packed = Test.Spawn<ALevelInstance>("Packed");
    Packed.bPacked = true;
    Test.AttachCube(Packed);

    const MapFile File = Test.Cooked();
    EXPECT(File.Faces.size() == 36 && File.Spans({-250, -50, -50}, {250, 50, 50}) && Lists("House/Door.Body: it is movable"));
    EXPECT(Test.Level.Actors.Num() == 1);
    House.bEditorOnly = true;
    EXPECT(Test.Cooked().Faces.size() == 24 && Lists("House/Wall.Body: it is editor-only"));
}

TEST(WhatCannotBeLoadedIsRefused) {
    TestWorld Test;
    Test.Cube("Floor");
    Partition(Test, Test.Level).Unloaded.Add({&Test.LooseCube("Tower", 0), true});
    EXPECT(Test.IsRefusedWith("Tower: this World Partition actor did not load"));
    Test.Level.Partition = nullptr;
    ALevelInstance& House = Test.Spawn<ALevelInstance>("House");
    EXPECT(Test.IsRefusedWith("House: this level instance did not load"));
    House.bPacked = true;
    UWorldComposition Composition{{{{"/Game/Maps/Arena"}, {"/Game/Maps/North"}}}};
    Test.World.WorldComposition = &Composition;
    EXPECT(Test.IsRefusedWith("/Game/Maps/North: this World Composition tile is not loaded"));
    Composition.Tiles.Items.pop_back();
    Test.World.Streamed.Add(&Test.Make<ULevelStreaming>("/Game/Maps/Gone"));
    EXPECT(Test.IsRefusedWith("/Game/Maps/Gone: this sub-level is hidden or not loaded"));
}

TEST(AHiddenSubLevelStopsTheMenuAndIsShownByTheCommandlet) {
    TestWorld Test;
    Test.Cube("Floor");
    ULevelStreaming& Cellar = Test.Make<ULevelStreaming>("/Game/Maps/Cellar");
    Cellar.Level = &Test.Make<ULevel>("/Game/Maps/Cellar");
    Cellar.Level->bIsVisible = 0;
    Cellar.Level->Actors.Add(&Test.LooseCube("Barrel", 300));
    Test.World.Streamed.Add(&Cellar);
    EXPECT(Has(CitadelMap::CookWorld(Test.World, Test.File.c_str()).Summary, "Cellar: this sub-level is hidden or not loaded. Show it"));
    EXPECT(Test.Cooked().Faces.size() == 24);
}

TEST(TheMenuOffersTheLevelsNameAndShowsTheReport) {
    TestWorld Test;
    const std::unique_ptr<IModuleInterface> Module = MakeModule();
    Module->StartupModule();
    const auto Click = UToolMenu::Entries.at("LevelEditor.MainMenu.Tools > Citadel > Cook Map Data").Call;
    Click();
    EXPECT(StandIn::OfferedFile == "Arena.map" && StandIn::Message.empty());
    StandIn::ChosenFile = ScratchFolder / "Mes cartes" / "Forêt.map";
    Click();
    EXPECT(Has(StandIn::Message, "Arena: nothing to export"));
    Test.Cube("Floor");
    for (int Index = 0; Index < 20; ++Index) {
        Test.Cube("Door").Mobility = EComponentMobility::Movable;
    }
    Click();
    EXPECT(Has(StandIn::Message, "Wrote " + StandIn::ChosenFile + ": 12 triangles, 8 vertices"));
    EXPECT(Has(StandIn::Message, "Left out Door.Body: it is movable") && Has(StandIn::Message, "The Output Log lists all 20"));
    EXPECT(MapFile(StandIn::ChosenFile).Name == "Arena");
    Module->ShutdownModule();
    EXPECT(UToolMenu::Entries.empty());
}

TEST(TheCommandletFailsWithAnExitCode) {
    TestWorld Test;
    EXPECT(Test.IsRefusedWith("Arena: nothing to export"));
    EXPECT(Test.Run("-Map=/Game/Typo -Output=A.map") == 1 && Has(StandIn::Log, "/Game/Typo: no such level"));
    for (const char* Wrong : {"", "-Map=/Game/Maps/Arena", "-Map=Arena -Output=A.map", "-Map=/Game/Maps/Arena -Output="}) {
        EXPECT(Test.Run(Wrong) == 2 && Has(StandIn::Log, "Usage"));
    }
}

TEST(TheManualsCommandLineGivesItsReport) {
    TestWorld Test;
    Test.Cube("Floor").BodyInstance.Simple = Test.Material("Stone");
    UPrimitiveComponent& Door = Test.Cube("Door");
    Door.Mobility = EComponentMobility::Movable;
    Door.ObjectName = "StaticMeshComponent0";
    Test.PlayerStart("PlayerStart", {0, 0, 142});
    EXPECT(Test.Run(DocsExample("formats/unreal.md", "sh")) == 0);
    std::istringstream Lines(DocsExample("formats/unreal.md", "text"));
    std::string Expected;
    for (std::string Line; std::getline(Lines, Line);) {
        const std::size_t Project = Line.find("C:/Game");
        Expected += "Display: " + (Project == Line.npos ? Line : Line.replace(Project, 7, ScratchFolder)) + "\n";
    }
    EXPECT(StandIn::Log == Expected);
}

// The scene that all three engines' plug-ins write, for the server to load.
TEST(WritesTheSharedScene) {
    TestWorld Test;
    Test.File = ScratchFolder / "unreal.map";
    UPrimitiveComponent& Floor = Test.Cube("Floor", {500, 500, -25});
    Floor.ToWorld.Scale3D = {10, 10, 0.5};
    Floor.BodyInstance.Simple = Test.Material("Stone");

    UPrimitiveComponent& Wall = Test.Attach(Test.Spawn("Wall", {700, 400, 0}));
    Test.UseTriangles(Wall, Test.Make<UStaticMesh>("Wall"), {100, -15, 0}, {700, 15, 250});
    Wall.ToWorld.Scale3D = {-1, 1, 1};
    Wall.BodyInstance.Complex.Add(Test.Material("Brick"));

    auto& Stairs = Test.AttachCube<UInstancedStaticMeshComponent>(Test.Spawn("Stairs", {1000, 750, -50}));
    Stairs.BodyInstance.Simple = Test.Material("Wood");
    for (int Step = 0; Step < 5; ++Step) {
        const double Depth = 200 - 40 * Step, Height = 70 + 20 * Step;
        Stairs.Instances.Add({{200 - Depth / 2, 0, Height / 2}, {Depth / 100, 3, Height / 100}});
    }

    auto& Land = Test.Landscape({1200, 200, 0}, 8);
    Land.CookedPhysicalMaterials.Add(Test.Material("Grass"));
    Chaos::FHeightField& Field = *Land.HeightfieldRef->HeightfieldGeometry.Target;
    Field.Heights = {};
    Field.Materials = {};
    for (int Y = 2; Y <= 10; ++Y) {
        for (int X = 12; X <= 20; ++X) {
            Field.Heights.Add(128 * (1 + 0.05 * (X - 12) + 0.01 * (Y - 6)));
            if (X < 20 && Y < 10) {
                Field.Materials.Add(X >= 15 && X < 17 && Y >= 6 ? 255 : 0);
            }
        }
    }
    Test.PlayerStart("spawn", {200, 100, 92});
    Test.Spawn<ATargetPoint>("goal", {1900, 800, 137});

    const MapFile File = Test.Cooked();
    EXPECT(File.Faces.size() == 7 * 12 + 2 * 56 && File.Spans({0, 0, -50}, {2000, 1000, 250}));
    EXPECT(File.Top(10, 400).Surface == "Brick" && File.Top(610, 400).Surface == "Stone" && Near(File.Top(1090, 700).Z, 60));
    EXPECT(Near(File.Top(1900, 800).Z, 137) && File.Top(1600, 800).Surface == "nothing");
}

}  // namespace

int main(int, char** Arguments) { return RunTests("Unreal adapter, in a stand-in", Arguments); }
