// One correct search behind many signatures.
package school.maze;

import java.util.*;

public class Shapes {
    static class Node {
        final int row, col;
        boolean walkable;
        Node parent;

        Node(int row, int col, Node parent) {
            this.row = row;
            this.col = col;
            this.parent = parent;
        }
    }

    interface Floor {
        boolean has(int row, int col);
    }

    private static Node flood(int rows, int cols, Floor floor, Node from, Node to) {
        boolean[][] seen = new boolean[rows][cols];
        Deque<Node> open = new ArrayDeque<>(List.of(new Node(from.row, from.col, null)));
        seen[from.row][from.col] = true;
        for (Node node; (node = open.poll()) != null; ) {
            if (node.row == to.row && node.col == to.col) return node;
            for (int[] step : new int[][] {{1, 0}, {-1, 0}, {0, 1}, {0, -1}}) {
                int r = node.row + step[0], c = node.col + step[1];
                if (r < 0 || c < 0 || r >= rows || c >= cols || seen[r][c] || !floor.has(r, c)) continue;
                seen[r][c] = true;
                open.add(new Node(r, c, node));
            }
        }
        return null;
    }

    private static Node parents(char maze[][], Node start, Node end) {
        return flood(maze.length, maze[0].length, (r, c) -> maze[r][c] != '*', start, end);
    }

    static List<int[]> arrays(List<List<Integer>> grid, int[] start, int[] goal) {
        Node from = new Node(start[0], start[1], null), to = new Node(goal[0], goal[1], null);
        List<int[]> cells = new ArrayList<>();
        Node last = flood(grid.size(), grid.get(0).size(), (r, c) -> grid.get(r).get(c) != 9, from, to);
        for (; last != null; last = last.parent) cells.add(new int[] {last.row, last.col});
        return cells;
    }

    static Node nodes(Node[][] grid, Node start, Node goal) {
        return flood(grid.length, grid[0].length, (r, c) -> grid[r][c].walkable, start, goal);
    }

    static int[][] painted(int[][] maze, Node start, Node goal) {
        Node last = flood(maze.length, maze[0].length, (r, c) -> maze[r][c] == 0, start, goal);
        for (; last != null; last = last.parent) maze[last.row][last.col] = 7;
        return maze;
    }

    private static final int M = 10;
    private static final int N = 10;

    static int fixed(int[][] mat, int i, int j, int x, int y) {
        int steps = -1;
        Node last = flood(M, N, (r, c) -> mat[r][c] == 1, new Node(i, j, null), new Node(x, y, null));
        for (; last != null; last = last.parent) steps++;
        return steps;
    }

    private final boolean[][] blocked;
    private final Node start;
    private final List<Node> path = new ArrayList<>();

    Shapes(boolean[][] blocked, int startRow, int startCol) {
        this.blocked = blocked;
        start = new Node(startRow, startCol, null);
    }

    void method(int endRow, int endCol) {
        Node last = flood(blocked.length, blocked[0].length, (r, c) -> !blocked[r][c], start, new Node(endRow, endCol, null));
        for (; last != null; last = last.parent) path.add(last);
    }

    public static void main(String[] arguments) {
        for (;;) System.out.println("main must not run");
    }
}
