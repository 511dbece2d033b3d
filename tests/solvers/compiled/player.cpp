// An A* with the five defects of docs/defects.md, as a method of a game's player.
#include <cstdlib>
#include <queue>
#include <vector>
using namespace std;

struct Pos {
    int y = 0, x = 0;
    bool operator==(const Pos& other) const { return y == other.y && x == other.x; }
};

struct Entry {
    int f;
    Pos pos;
    bool operator<(const Entry& other) const { return f > other.f; }
};

enum class TileType { NONE, EMPTY, WALL };

class Board {
public:
    int GetSize() { return _size; }
    Pos GetExitPos() { return _exit; }
    TileType GetTileType(Pos pos) {
        bool isInside = pos.y >= 0 && pos.x >= 0 && pos.y < _size && pos.x < _size;
        return isInside ? _tile[pos.y][pos.x] : TileType::NONE;
    }

private:
    TileType _tile[100][100] = {};
    int _size = 0;
    Pos _exit;
};

class Player {
    void AStar();
    bool CanGo(Pos pos) { return _board->GetTileType(pos) == TileType::EMPTY; }

    Pos _pos;
    Board* _board = nullptr;
    vector<Pos> _path;
};

void Player::AStar() {
    const Pos goal = _board->GetExitPos();
    const int size = _board->GetSize();
    vector<vector<int>> best(size, vector<int>(size, 1 << 30));
    vector<vector<bool>> closed(size, vector<bool>(size));
    priority_queue<Entry> open;
    open.push({0, _pos});
    _path.clear();
    while (!open.empty()) {
        Pos cell = open.top().pos;
        open.pop();
        _path.push_back(cell);
        closed[cell.y][cell.x] = true;
        if (cell == goal) return;
        for (Pos step : {Pos{-1, 0}, {0, -1}, {1, 0}, {0, 1}, {-1, -1}, {1, -1}, {1, 1}, {-1, 1}}) {
            Pos next{cell.y + step.y, cell.x + step.x};
            if (!CanGo(next) || closed[next.y][next.x]) continue;
            int g = abs(_pos.y - next.y) + abs(_pos.x - next.x);
            int h = abs(goal.y - goal.y) + abs(goal.x - goal.x);
            if (best[next.y][next.x] < 10 * (g + h)) continue;
            open.push({best[next.y][next.x] = 10 * (g + h), next});
        }
    }
}
