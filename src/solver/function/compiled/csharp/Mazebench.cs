// Puts glue behind the protocol. The requests that it takes besides are listed in ../../mod.rs.
public static class Mazebench
{
    public sealed class Grid
    {
        public int rows, columns, wall = 1, floor = 0;
        internal string[] lines;

        // Beyond the grid, all is wall.
        public bool isWall(int row, int column) => row >= rows || column >= columns || lines[row][column] == '#';

        public int at(int row, int column) => isWall(row, column) ? wall : floor;
    }

    // A path, unless a method below has made it.
    public sealed class Answer
    {
        internal System.Text.StringBuilder line = new System.Text.StringBuilder("path");
        readonly System.Collections.Generic.List<int[]> painted = new System.Collections.Generic.List<int[]>();
        internal string words = "an empty path";

        public void add(double a, double b)
        {
            line.Append(' ').Append((long)a).Append(' ').Append((long)b);
            words = "a path that stops short";
        }

        public void paint(int row, int column) => painted.Add(new[] { row, column });

        // The painted cells as a path: from the start, always to the nearest that is left, and then to the goal.
        public Answer joining(int[] start, int[] goal)
        {
            painted.RemoveAll(cell => Distance(cell, start) == 0 || Distance(cell, goal) == 0);
            if (painted.Count == 0) return none();
            add(start[0], start[1]);
            for (int[] last = start; painted.Count > 0; painted.Remove(last))
            {
                int[] nearest = painted[0];
                foreach (int[] cell in painted) nearest = Distance(cell, last) < Distance(nearest, last) ? cell : nearest;
                last = nearest;
                add(last[0], last[1]);
            }
            add(goal[0], goal[1]);
            return this;
        }

        // Parents that form a circle give a path without an end.
        public bool isEndless() => line.Length > 1 << 24;
    }

    public static Answer none() => Reply("none", "`null`");

    public static Answer length(double? value) =>
        value == null ? none() : Reply("mazebench: length " + value.Value.ToString("R"), value < 0 ? "a negative length" : "a length that no path has");

    public static Answer skipped(string reason) => Reply("mazebench: skipped " + reason, "");

    public static Answer printed() => MazebenchDriver.Driver.Printed();

    public static bool areNeighbours(int[] a, int[] b) => System.Math.Abs(a[0] - b[0]) <= 1 && System.Math.Abs(a[1] - b[1]) <= 1;

    static int Distance(int[] a, int[] b) => System.Math.Abs(a[0] - b[0]) + System.Math.Abs(a[1] - b[1]);

    // What comes before this is not timed.
    public static void startClock() => MazebenchDriver.Driver.Clock.Restart();

    // Keeps what is printed from now on, for `printed`.
    public static void listen() => MazebenchDriver.Driver.Listen();

    internal static Answer Reply(string line, string words) =>
        new Answer { line = new System.Text.StringBuilder(line), words = words };

    static void Main() => MazebenchDriver.Driver.Start();
}

// Inside a namespace, the imports come before the user's own types, which may have the same names.
namespace MazebenchDriver
{
    using System;
    using System.Diagnostics;
    using System.Globalization;
    using System.IO;
    using System.Linq;
    using System.Reflection;
    using System.Text.RegularExpressions;
    using System.Threading;
    using FindPath = System.Func<Mazebench.Grid, int[], int[], Mazebench.Answer>;

    static class Driver
    {
        const int StackBytes = 32 << 20;
        internal static readonly Stopwatch Clock = new Stopwatch();
        static StringWriter heard = new StringWriter();

        internal static void Start()
        {
            // The search gets no input, and what it prints goes nowhere.
            Console.SetIn(TextReader.Null);
            Console.SetOut(TextWriter.Null);
            new Thread(Serve, StackBytes).Start();
        }

        internal static void Listen() => Console.SetOut(heard = new StringWriter());

        // The cells such as `(3, 4)` or `[3,4]` that were printed. If there are none, the last number is a length.
        internal static Mazebench.Answer Printed()
        {
            Mazebench.Answer path = new Mazebench.Answer(), number = Mazebench.Reply("none", "no cells");
            bool hasCells = false;
            string cellOrNumber = @"[(\[{] *(-?[0-9]+) *, *(-?[0-9]+) *[)\]}]|-?[0-9]+(?:\.[0-9]+)?";
            foreach (Match found in Regex.Matches(heard.ToString(), cellOrNumber))
            {
                hasCells |= found.Groups[1].Success;
                if (found.Groups[1].Success) path.add(double.Parse(found.Groups[1].Value), double.Parse(found.Groups[2].Value));
                else number = Mazebench.length(double.Parse(found.Value));
            }
            return hasCells ? path : number;
        }

        static void Serve()
        {
            Thread.CurrentThread.CurrentCulture = CultureInfo.InvariantCulture;
            var requests = new StreamReader(Console.OpenStandardInput());
            var replies = new StreamWriter(Console.OpenStandardOutput());
            var glue = typeof(Driver).Assembly.GetTypes().First(type => type.Name == "MazebenchGlue");
            var method = glue.GetMethod("FindPath", BindingFlags.Static | BindingFlags.Public | BindingFlags.NonPublic);
            var findPath = (FindPath)Delegate.CreateDelegate(typeof(FindPath), method);
            var grid = new Mazebench.Grid();
            var last = Mazebench.none();
            bool isInspection = false;
            replies.WriteLine("mazebench: ready");
            replies.Flush();
            for (string line; (line = requests.ReadLine()) != null; replies.Flush())
            {
                string[] words = line.Split(' ');
                switch (words[0])
                {
                    case "marks":
                        grid.wall = int.Parse(words[1]);
                        grid.floor = int.Parse(words[2]);
                        break;
                    case "inspect":
                        isInspection = true;
                        break;
                    case "findings":
                        replies.WriteLine("mazebench: note null");
                        break;
                    case "describe":
                        replies.WriteLine("mazebench: note " + last.words);
                        break;
                    case "map":
                        grid.columns = int.Parse(words[1]);
                        grid.rows = int.Parse(words[2]);
                        grid.lines = Enumerable.Range(0, grid.rows).Select(row => requests.ReadLine()).ToArray();
                        break;
                    case "query":
                        Clock.Restart();
                        last = isInspection ? Mazebench.none() : Search(findPath, grid, Cell(words, 1), Cell(words, 3));
                        replies.WriteLine("nanos " + (long)(Clock.ElapsedTicks * 1e9 / Stopwatch.Frequency));
                        replies.WriteLine(last.line.ToString());
                        isInspection = false;
                        break;
                }
            }
            Environment.Exit(0);
        }

        static Mazebench.Answer Search(FindPath findPath, Mazebench.Grid grid, int[] start, int[] goal)
        {
            try
            {
                return findPath(grid, start, goal) ?? Mazebench.none();
            }
            catch (OutOfMemoryException)
            {
                return Mazebench.Reply("mazebench: timeout it used up 1 GB of memory without an answer; it may be in an endless loop", "");
            }
            catch (Exception error)
            {
                StackFrame[] steps = new StackTrace(error, true).GetFrames() ?? new StackFrame[0];
                if (IsDeliberate(error, steps)) return Mazebench.Reply("none", "an exception");
                StackFrame step = steps.FirstOrDefault(IsOwn);
                string place = step == null ? "" : $", at {Path.GetFileName(step.GetFileName())}:{step.GetFileLineNumber()}";
                string detail = error.GetType().Name + ": " + error.Message.TrimEnd('.') + place;
                return Mazebench.Reply("mazebench: crashed " + Regex.Replace(detail, @"\s+", " "), "");
            }
        }

        // Whether it comes from a `throw` of the user's, which is a way to say that there is no path.
        static bool IsDeliberate(Exception error, StackFrame[] steps)
        {
            bool isOfTheRuntime = error is NullReferenceException || error is IndexOutOfRangeException
                || error is ArithmeticException || error is InvalidCastException || error is StackOverflowException
                || error is TypeInitializationException || error is ArgumentOutOfRangeException;
            return !isOfTheRuntime && steps.Length > 0 && IsOwn(steps[0]);
        }

        static bool IsOwn(StackFrame step) => step.GetMethod()?.Module == typeof(Driver).Module;

        static int[] Cell(string[] words, int place) => new[] { int.Parse(words[place]), int.Parse(words[place + 1]) };
    }
}
