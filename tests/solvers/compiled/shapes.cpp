// One correct search behind many signatures.
#include <array>
#include <iostream>
#include <optional>
#include <queue>
#include <stack>
#include <string>
#include <vector>
using namespace std;

typedef pair<int, int> Pair;
#define ROW 5
#define COL 6

struct Point {
    int x, y;
};

template <class IsOpen> vector<Pair> flood(int rows, int columns, IsOpen is_open, Pair from, Pair to) {
    vector<vector<Pair>> next(rows, vector<Pair>(columns, {-1, -1}));
    queue<Pair> open({to});
    next[to.first][to.second] = to;
    for (; !open.empty(); open.pop()) {
        auto [row, column] = open.front();
        for (auto [r, c] : {Pair{row + 1, column}, {row - 1, column}, {row, column + 1}, {row, column - 1}}) {
            if (r < 0 || c < 0 || r >= rows || c >= columns || !is_open(r, c) || next[r][c].first >= 0) continue;
            next[r][c] = {row, column};
            open.push({r, c});
        }
    }
    if (next[from.first][from.second].first < 0) return {};
    vector<Pair> cells{from};
    while (cells.back() != to) cells.push_back(next[cells.back().first][cells.back().second]);
    return cells;
}

vector<Pair> pairs(const vector<vector<int>>& grid, Pair start, Pair goal) {
    return flood(grid.size(), grid[0].size(), [&](int r, int c) { return grid[r][c] == 0; }, start, goal);
}

bool out_parameter(const vector<string>& maze, const Point& a, const Point& b, vector<Point>& out) {
    auto is_open = [&](int r, int c) { return maze[r][c] != 'X'; };
    for (Pair cell : flood(maze.size(), maze[0].size(), is_open, {a.y, a.x}, {b.y, b.x})) out.push_back({cell.second, cell.first});
    return !out.empty();
}

int pointers(int** map, int width, int height, int x1, int y1, int x2, int y2) {
    return int(flood(width, height, [&](int x, int y) { return map[x][y] == 1; }, {x1, y1}, {x2, y2}).size()) - 1;
}

void fixed_and_printed(int grid[][COL], Pair src, Pair dest) {
    for (Pair cell : flood(ROW, COL, [&](int r, int c) { return grid[r][c] == 1; }, src, dest)) {
        printf("-> (%d,%d) ", cell.first, cell.second);
    }
}

int corners(vector<vector<int>>& grid) {
    int n = grid.size();
    int cells = flood(n, n, [&](int r, int c) { return grid[r][c] == 0; }, {0, 0}, {n - 1, n - 1}).size();
    return cells ? cells : -1;
}

int marked(vector<string> maze) {
    Pair from, to;
    for (size_t r = 0; r < maze.size(); r++) {
        if (maze[r].find('S') != string::npos) from = {r, maze[r].find('S')};
        if (maze[r].find('E') != string::npos) to = {r, maze[r].find('E')};
    }
    return int(flood(maze.size(), maze[0].size(), [&](int r, int c) { return maze[r][c] != '#'; }, from, to).size()) - 1;
}

bool painted(vector<string>& maze, Pair start, Pair goal) {
    auto cells = flood(maze.size(), maze[0].size(), [&](int r, int c) { return maze[r][c] != '#'; }, start, goal);
    for (auto [r, c] : cells) maze[r][c] = '*';
    return !cells.empty();
}

int n, m, calls;
char board[50][50];

int globals(int sx, int sy, int ex, int ey) {
    if (calls++) return -1;
    return int(flood(n, m, [](int r, int c) { return board[r][c] == '.'; }, {sx, sy}, {ex, ey}).size()) - 1;
}

namespace game {

enum class Tile { Grass, Wall };

class Finder {
public:
    explicit Finder(vector<vector<Tile>> tiles) : tiles_{tiles} {}

private:
    optional<stack<Point>> method(Point from, Point to, bool diagonal = false) const;
    vector<vector<Tile>> tiles_;
};

optional<stack<Point>> Finder::method(Point from, Point to, bool) const {
    stack<Point> cells;
    auto is_open = [&](int r, int c) { return tiles_[r][c] == Tile::Grass; };
    for (Pair cell : flood(tiles_.size(), tiles_[0].size(), is_open, {to.x, to.y}, {from.x, from.y})) cells.push({cell.first, cell.second});
    if (cells.empty()) return nullopt;
    return cells;
}

}  // namespace game

int with_fuel(vector<vector<int>>& grid, Pair start, Pair goal, int fuel) {
    return min(fuel, int(pairs(grid, start, goal).size()) - 1);
}

int main() {
    for (;;) cout << "main must not run\n";
}
