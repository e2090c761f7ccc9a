// The core by itself, as C++17 without exceptions or RTTI.
#include "Core/CitadelExport.h"
#include "Harness.h"

#include <limits>
#include <random>

namespace CitadelMap {
namespace {

std::filesystem::path Target() { return ScratchFolder / "core" / "Level.map"; }

Matrix At(double X, double Y, double Z) { return {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {X, Y, Z}}; }

Part Piece(const std::string& Name, std::shared_ptr<const Shape> Form, const Matrix& ToWorld = {}, const std::string& Surface = "") {
    return {std::make_shared<Collider>(Collider{Name, {Surface}}), Form, ToWorld};
}

std::shared_ptr<const Shape> Cube() { return std::make_shared<BoxShape>(Vec3{100, 100, 100}); }

std::shared_ptr<const Shape> Soup(const std::vector<Vec3>& Corners) {
    Mesh Content{Corners, {}};
    for (std::uint32_t First = 0; First < Corners.size(); First += 3) {
        Content.Triangles.push_back({{First, First + 1, First + 2}, 0});
    }
    return std::make_shared<MeshShape>(Content);
}

Scene Holding(const std::vector<Part>& Parts) {
    Scene Level;
    Level.Name = "Hall";
    for (const Part& Item : Parts) {
        Level.Add(Item);
    }
    return Level;
}

MapFile Exported(const Scene& Level) {
    EXPECT(Export(Level, Target()).bWritten);
    return MapFile(Target());
}

// Also checks that the earlier file stays whole, and alone in its folder.
std::string RefusalOf(const Scene& Level) {
    Exported(Holding({Piece("Earlier", Cube())}));
    const std::string Earlier = ReadFile(Target());
    const Report Result = Export(Level, Target());
    EXPECT(!Result.bWritten && ReadFile(Target()) == Earlier);
    EXPECT(std::distance(std::filesystem::directory_iterator(Target().parent_path()), {}) == 1);
    return Result.Summary;
}

std::uint32_t SlowCrc(const std::string& Bytes) {
    std::uint32_t Crc = ~0u;
    for (const char Byte : Bytes) {
        for (int Bit = 0; Bit < 8; ++Bit) {
            const bool bOdd = ((Crc ^ static_cast<std::uint32_t>(Byte >> Bit)) & 1) != 0;
            Crc = bOdd ? (Crc >> 1) ^ 0xEDB88320u : Crc >> 1;
        }
    }
    return ~Crc;
}

TEST(WritesTheBytesOfTheFormatsExample) {
    std::istringstream Words(DocsExample("internals/file-format.md", "hex"));
    std::string Example;
    for (std::string Word; Words >> Word;) {
        for (std::size_t Digit = 0; Digit < Word.size(); Digit += 2) {
            Example += static_cast<char>(std::stoi(Word.substr(Digit, 2), nullptr, 16));
        }
    }
    Exported(Holding({Piece("One", Soup({{0, 0, 0}, {0, 0, 1}, {2, 0, 0}}))}));
    std::string Bytes = ReadFile(Target());
    const auto Ours = SectionsOf(Bytes), Theirs = SectionsOf(Example);
    EXPECT(Bytes.substr(0, 8) == Example.substr(0, 8) && Ours.at(1) == Theirs.at(1) && Ours.at(2) == Theirs.at(2));
    EXPECT(Ours.at(0x100) == std::string("\x02\x40\x59\0\0\0\0\0\0", 9) && Ours.size() == 6);
    ByteReader Checksum{Ours.at(0x106)};
    EXPECT(Checksum.Number(4) == Bytes.size() && SlowCrc("123456789") == 0xCBF43926u);
    EXPECT(Checksum.Number(4) == SlowCrc(Bytes.erase(Bytes.find(Ours.at(0x106)) + 4, 4)));
}

TEST(WeldsAtAThousandthAndDropsWhatHasNoArea) {
    const Scene Level = Holding({Piece("Seam", Soup({{0, 0, 0}, {9, 0, 0}, {0, 9, 0},
                                                     {9.0004, -0.0004, 0}, {9, 9, 0}, {0, 9.002, 0},
                                                     {0, 0, 0}, {0.0001, 0, 0}, {0, 9, 0}})),
                                 Piece("Line", Soup({{0, 0, 50}, {0, 0, 60}, {0, 0, 70}}))});
    const Report Result = Export(Level, Target());
    EXPECT(Result.Summary == "Wrote " + Target().string() + ": 2 triangles, 5 vertices, 0 surfaces, 0 markers. "
                             "Dropped 2 degenerate triangles and left out 1 collider.");
    EXPECT(Result.LeftOut == std::vector<std::string>{"Left out Line: it has no triangle with any area"});
    EXPECT(MapFile(Target()).Spans({0, 0, 0}, {9, 9, 0}));
}

TEST(WeldsPointsThatOneFloatMustHold) {
    const auto Far = Soup({{0, 0, 0}, {100, 0, 0}, {0, 100, 0}, {0.01, 0, 0}, {0, 100, 0}, {0, 0, 100}});
    EXPECT(Exported(Holding({Piece("Far", Far, At(1e6, 0, 0))})).Vertices.size() == 4);
}

TEST(RepairsMirroredInstances) {
    for (const Vec3& Scale : {Vec3{1, 2, 1}, Vec3{-1, 2, 1}, Vec3{-1, -2, 1}, Vec3{-1, -2, -1}}) {
        const Matrix ToWorld{{Scale.X, 0, 0}, {0, Scale.Y, 0}, {0, 0, Scale.Z}, {300, 400, 500}};
        EXPECT(Near(Exported(Holding({Piece("Box", Cube(), ToWorld)})).Volume(), 2e6));
    }
}

TEST(RoundShapesLieWithinOnePercent) {
    for (const double Shaft : {0.0, 300.0}) {
        const auto Form = std::make_shared<RoundShape>(100, Shaft);
        const MapFile File = Exported(Holding({Piece("Round", Form)}));
        EXPECT(File.Faces.size() == Form->TriangleCount() && File.Faces.size() == (Shaft == 0 ? 528 : 576));
        EXPECT(Near(File.Volume() / (3.14159265 * 1e4 * (400.0 / 3 + Shaft)), 1, 0.01));
        double Worst = 0;
        for (const auto& [A, B, C] : File.Faces) {
            for (double U = 0; U <= 1; U += 0.125) {
                for (double V = 0; U + V <= 1; V += 0.125) {
                    const auto Mix = [&, P = A, Q = B, R = C](std::size_t Axis) { return P[Axis] * U + Q[Axis] * V + R[Axis] * (1 - U - V); };
                    const double PastShaft = std::max(0.0, std::abs(Mix(2)) - Shaft / 2);
                    Worst = std::max(Worst, std::abs(std::hypot(Mix(0), Mix(1), PastShaft) - 100));
                }
            }
        }
        EXPECT(Worst < 1);
    }
}

TEST(TerrainKeepsItsHolesAndDiagonals) {
    const std::vector<double> Heights{0, 0, 0, 0, 8, 0, 8, 0};
    const std::vector<TerrainCell> Cells{{0, false, true}, {1, false, false}, {0, true, false}};
    Part Land = Piece("Land", std::make_shared<TerrainShape>(3, Heights, Cells));
    Land.Owner = std::make_shared<Collider>(Collider{"Land", {"Grass", "Mud"}});
    const MapFile File = Exported(Holding({Land}));
    EXPECT(Near(File.Top(0.5, 0.5).Z, 4) && File.Top(0.5, 0.5).Surface == "Grass");
    EXPECT(Near(File.Top(1.5, 0.5).Z, 4) && File.Top(1.5, 0.5).Surface == "Mud");
    EXPECT(File.Top(2.5, 0.5).Surface == "nothing" && File.Faces.size() == 4 && Land.Form->TriangleCount() == 4);
}

TEST(OrderAndNamesOfCollidersDoNotChangeTheBytes) {
    std::mt19937 Random(6);
    std::vector<Part> Parts;
    std::vector<Marker> Markers;
    for (int Index = 0; Index < 60; ++Index) {
        const auto Form = std::make_shared<BoxShape>(Vec3{10.0 + Index % 5, 10, 10});
        Parts.push_back(Piece("Twin", Form, At(Index % 3 * 10.0004, 0, 0), Index % 2 == 0 ? "Wood" : "Stone"));
        Markers.push_back({Index % 2 == 0 ? "a" : "b", "target", {1.0 * Index, 0, 0}, {0, 0, 0, 1}, {}});
    }
    std::string First;
    for (int Round = 0; Round < 5; ++Round) {
        std::shuffle(Parts.begin(), Parts.end(), Random);
        std::shuffle(Markers.begin(), Markers.end(), Random);
        Parts[0].Owner = std::make_shared<Collider>(Collider{"Renamed", Parts[0].Owner->Surfaces});
        Scene Level = Holding(Parts);
        Level.Markers = Markers;
        Exported(Level);
        First = Round == 0 ? ReadFile(Target()) : First;
        EXPECT(ReadFile(Target()) == First);
    }
}

TEST(RefusesBadNumbersByName) {
    const auto Refused = [](const Part& Bad) { return RefusalOf(Holding({Piece("Good", Cube()), Bad})); };
    EXPECT(Has(Refused(Piece("Flat", Cube(), {{1, 0, 0}, {0, 0, 0}, {0, 0, 1}, {}})), "Flat: its transform is singular"));
    EXPECT(Has(Refused(Piece("Skew", Cube(), {{1, 0, 0}, {0, 1, 0}, {1, 1, 0}, {}})), "Skew: its transform is singular"));
    for (const double Bad : {std::nan(""), std::numeric_limits<double>::infinity(), 1e39}) {
        EXPECT(Has(Refused(Piece("Lost", Cube(), At(0, Bad, 0))), "Lost: its transform is not finite"));
        EXPECT(Has(Refused(Piece("Torn", Soup({{0, 0, 0}, {1, 0, 0}, {0, 0, Bad}}))), "Torn: a vertex is not finite"));
        Scene Level = Holding({Piece("Good", Cube())});
        Level.Markers.push_back({"Flag", "target", {Bad, 0, 0}, {0, 0, 0, 1}, {}});
        EXPECT(Has(RefusalOf(Level), "Flag: its transform is not finite"));
    }
    EXPECT(Has(Refused(Piece("Cut", Soup({{0, 0, 0}, {1, 0, 0}}))), "Cut: a triangle has an index with no vertex"));
    const Matrix Small{{1e-4, 0, 0}, {0, 1e-4, 0}, {0, 0, 1e-4}, {}};
    EXPECT(Exported(Holding({Piece("Shrunk", std::make_shared<BoxShape>(Vec3{1e6, 1e6, 1e6}), Small)})).Faces.size() == 12);
}

TEST(RefusesTooManyTrianglesBeforeMakingAny) {
    struct Vast final : Shape {
        std::size_t TriangleCount() const override { return 5'000'000; }
        const Mesh& Tessellate(Mesh& Scratch) const override {
            EXPECT(false);
            return Scratch;
        }
    };
    Scene Level = Holding({Piece("Forest", std::make_shared<Vast>()), Piece("Forest", std::make_shared<Vast>())});
    EXPECT(!Level.IsRefused());
    Level.Add(Piece("Straw", Cube()));
    EXPECT(Has(RefusalOf(Level), "Straw: it takes the level past 10 million triangles. The largest so far is Forest, with 10000000"));
}

TEST(ExportsAMillionTriangles) {
    const auto Land = std::make_shared<TerrainShape>(1000, std::vector<double>(1001 * 501), std::vector<TerrainCell>(500'000));
    EXPECT(Has(Export(Holding({Piece("Land", Land)}), Target()).Summary, ": 1000000 triangles, 501501 vertices"));
}

TEST(AnEmptySceneHasNothingToExport) { EXPECT(Has(RefusalOf(Holding({})), "Hall: nothing to export")); }

TEST(NamesStayWholeOrAreRefused) {
    const std::string Longest(65535, 'x');
    EXPECT(Exported(Holding({Piece("Box", Cube(), {}, Longest)})).Surfaces[0] == Longest);
    EXPECT(Has(RefusalOf(Holding({Piece("Box", Cube(), {}, Longest + "x")})), "Box: a name of 65536 bytes"));
    Scene Level = Holding({Piece("Box", Cube())});
    Level.LeaveOut("Two\nLines", "it is movable");
    EXPECT(Export(Level, Target()).LeftOut[0] == "Left out Two Lines: it is movable");
    Level.Markers.push_back({Longest + "x", "target", {}, {0, 0, 0, 1}, {}});
    EXPECT(Has(RefusalOf(Level), "a name of 65536 bytes"));
}

TEST(RefusesMoreSurfacesThanTheFormatCounts) {
    Scene Level;
    const auto Form = Soup({{0, 0, 0}, {1, 0, 0}, {0, 1, 0}});
    for (int Index = 0; Index < 65536; ++Index) {
        Level.Add(Piece(std::to_string(Index), Form, At(Index, 0, 0), std::to_string(Index)));
    }
    EXPECT(Has(RefusalOf(Level), "65535: it takes the level past 65,535 surfaces"));
}

TEST(AFailedWriteIsReportedAndLeavesNothing) {
    const Scene Level = Holding({Piece("Box", Cube())});
    const std::filesystem::path Folder = ScratchFolder / "blocked";
    std::filesystem::create_directories(Folder / "Taken.map");
    EXPECT(Has(Export(Level, Folder / "Taken.map").Summary, "Taken.map: it cannot be replaced"));
    EXPECT(Has(Export(Level, Folder / std::string(300, 'x')).Summary, "it cannot be written"));
    EXPECT(std::distance(std::filesystem::directory_iterator(Folder), {}) == 1);
    Exported(Level);
    EXPECT(Has(Export(Level, Target() / "Under.map").Summary, "its folder cannot be made"));
}

}  // namespace
}  // namespace CitadelMap

int main(int, char** Arguments) { return RunTests("Unreal core", Arguments); }
