// One correct search behind many signatures.
using System;
using System.Collections.Generic;

namespace School.Maze
{
    class Pos
    {
        public Pos(int y, int x) { Y = y; X = x; }
        public int Y { get; private set; }
        public int X { get; private set; }
    }

    class Board
    {
        public enum TileType { Empty, Wall }
        public TileType[,] Tile { get; private set; }
        public int Size { get; private set; }
        public int DestY { get; private set; }
        public int DestX { get; private set; }
    }

    static class Shapes
    {
        static readonly int[][] Steps = { new[] { 1, 0 }, new[] { -1, 0 }, new[] { 0, 1 }, new[] { 0, -1 } };

        public static List<Pos> Flood(int rows, int columns, Func<int, int, bool> isOpen, Pos from, Pos to)
        {
            var next = new Pos[rows, columns];
            var open = new Queue<Pos>(new[] { next[to.Y, to.X] = to });
            while (open.Count > 0)
            {
                Pos cell = open.Dequeue();
                foreach (int[] step in Steps)
                {
                    int y = cell.Y + step[0], x = cell.X + step[1];
                    if (y < 0 || x < 0 || y >= rows || x >= columns || next[y, x] != null || !isOpen(y, x)) continue;
                    next[y, x] = cell;
                    open.Enqueue(new Pos(y, x));
                }
            }
            if (next[from.Y, from.X] == null) return null;
            var cells = new List<Pos> { from };
            while (from.Y != to.Y || from.X != to.X) cells.Add(from = next[from.Y, from.X]);
            return cells;
        }

        private static List<(int, int)> Tuples(bool[,] map, (int x, int y) start, (int x, int y) goal)
        {
            var cells = Flood(map.GetLength(0), map.GetLength(1), (y, x) => map[y, x], new Pos(start.y, start.x), new Pos(goal.y, goal.x));
            return cells?.ConvertAll(cell => (cell.X, cell.Y));
        }

        static bool OutParameter(string[] maze, Pos start, Pos goal, out List<Pos> path)
        {
            path = Flood(maze.Length, maze[0].Length, (y, x) => maze[y][x] == ' ', start, goal);
            return path != null;
        }

        static void Painted(char[,] maze, Pos start, Pos goal)
        {
            var cells = Flood(maze.GetLength(0), maze.GetLength(1), (y, x) => maze[y, x] != '#', start, goal);
            foreach (Pos cell in cells ?? new List<Pos>()) maze[cell.Y, cell.X] = 'o';
        }

        static void Main()
        {
            for (;;) Console.WriteLine("Main must not run");
        }
    }

    class Player
    {
        public int PosY { get; private set; }
        public int PosX { get; private set; }
        Board _board;
        List<Pos> _points = new List<Pos>();

        void Fields()
        {
            Func<int, int, bool> isOpen = (y, x) => _board.Tile[y, x] != Board.TileType.Wall;
            _points = Shapes.Flood(_board.Size, _board.Size, isOpen, new Pos(PosY, PosX), new Pos(_board.DestY, _board.DestX));
        }
    }
}
