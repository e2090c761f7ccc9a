using System.Diagnostics;
using System.IO;
using System.Linq;
using System.Text.RegularExpressions;
using static Editor;

static class CommandLineTests
{
    private const string Method = "-batchmode -executeMethod Citadel.MapExporter.CommandLine.Export ";

    public static void TheManualsCommandWritesTheSharedScene()
    {
        string manual = File.ReadAllText(Path.Combine(Program.UnityDir, "../../../docs/formats/unity.md"));
        string command = Regex.Match(manual, "```sh\nUnity (.*?)```", RegexOptions.Singleline).Groups[1].Value.Replace("\\\n", " ");
        string log = Regex.Match(manual, "```text\n(.*?)```", RegexOptions.Singleline).Groups[1].Value;
        Check.Equal(log, Unity(command, 0).Replace(Folder, "/projects/MyGame"));

        var map = new MapFile(Path.Combine(Folder, "Maps/Arena.map"));
        Check.Items(map.Sections, 1, 0x106, 2, 0x100, 0x101, 0x103);
        Check.Equal("Arena", map.Name);
        Check.Equal(7 * 12 + 2 * (64 - 8), map.Triangles.Length);
        Check.At(map.Min, 0, -0.5f, -10);
        Check.At(map.Max, 20, 2.5f, 0);
        Check.Items(map.Surfaces.Distinct(), "Stone", "Brick", "Wood", "Grass");
        Check.Items(map.Markers.Select(marker => marker.Name), "spawn", "goal");
    }

    public static void FailuresGiveAnExitCodeAndKeepTheEarlierFile()
    {
        File.WriteAllText(Output, "earlier");
        Check.Has(Unity(Method + "-citadelScene Assets/Scenes/Props.unity -citadelOutput out.map", 1), "nothing to export");
        Check.Has(Unity(Method + "-citadelScene Assets/Lost.unity -citadelOutput out.map", 1), "Assets/Lost.unity: it cannot be opened");
        Check.Has(Unity(Method + "-citadelScene Assets/Scenes/Arena.unity -citadelScene Props -citadelOutput out.map", 1), "Props: it cannot be opened");
        foreach (string usage in new[] { "-citadelOutput out.map", "-citadelScene -citadelOutput out.map", "-citadelScene A.unity", "-citadelScene A.unity -citadelOutput A.unity" })
        {
            Check.Has(Unity(Method + usage, 2), "Give -citadelScene");
        }
        Check.Equal("earlier", File.ReadAllText(Output));
    }

    private static string Unity(string arguments, int expectedCode)
    {
        var start = new ProcessStartInfo("mono", $"\"{typeof(Program).Assembly.Location}\" {arguments}")
        {
            WorkingDirectory = Folder, UseShellExecute = false, RedirectStandardOutput = true,
        };
        using (Process process = Process.Start(start))
        {
            string log = process.StandardOutput.ReadToEnd();
            process.WaitForExit();
            Check.Equal(expectedCode, process.ExitCode);
            return log;
        }
    }
}
