// A right search, whose queue has room only for its own 10 by 10 board.
public class Fixed {
    static final int ROWS = 10, COLS = 10;

    static int shortestPath(int[][] grid, int startRow, int startCol, int endRow, int endCol) {
        int[][] queue = new int[100][];
        boolean[][] seen = new boolean[ROWS][COLS];
        int head = 0, tail = 0;
        queue[tail++] = new int[] {startRow, startCol, 0};
        seen[startRow][startCol] = true;
        while (head < tail) {
            int[] cell = queue[head++];
            if (cell[0] == endRow && cell[1] == endCol) return cell[2];
            for (int[] step : new int[][] {{1, 0}, {-1, 0}, {0, 1}, {0, -1}}) {
                int y = cell[0] + step[0], x = cell[1] + step[1];
                if (y < 0 || x < 0 || y >= ROWS || x >= COLS || grid[y][x] != 0 || seen[y][x]) continue;
                seen[y][x] = true;
                queue[tail++] = new int[] {y, x, cell[2] + 1};
            }
        }
        return -1;
    }
}
