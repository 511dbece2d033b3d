// What glue in C++ is given, and what it gives back. It comes before the user's file, so it includes little.
#pragma once
#include <vector>

namespace Mazebench {

// Two numbers.
using Cell = const int*;
// For a parameter such as `int grid[][9]`, which leaves the number of rows open.
const int MOST_ROWS = 1024;

struct Grid {
    int rows = 0, columns = 0, wall = 1, floor = 0;
    std::vector<char> is_wall;

    // Beyond the grid, all is wall.
    bool isWall(int row, int column) const {
        return row >= rows || column >= columns || is_wall[row * columns + column];
    }
    int at(int row, int column) const { return isWall(row, column) ? wall : floor; }
};

// A path, unless a function below has made it.
struct Answer {
    enum Kind { Path, None, Length, Printed, Skipped } kind = Path;
    std::vector<long long> numbers;
    double value = 0;
    const char* reason = "";

    void add(long long a, long long b) { numbers.insert(numbers.end(), {a, b}); }
    void paint(int row, int column) { add(row, column); }
    // The painted cells as a path: from the start, always to the nearest that is left, and then to the goal.
    Answer joining(Cell start, Cell goal) const;
    // Parents that form a circle give a path without an end.
    bool isEndless() const { return numbers.size() > 1 << 22; }
};

inline Answer none() { return {Answer::None}; }
inline Answer length(double value) { return {Answer::Length, {}, value}; }
inline Answer printed() { return {Answer::Printed}; }
inline Answer skipped(const char* reason) { return {Answer::Skipped, {}, 0, reason}; }

inline bool areNeighbours(Cell a, Cell b) { return (a[0] - b[0]) * (a[0] - b[0]) + (a[1] - b[1]) * (a[1] - b[1]) <= 2; }

// What comes before this is not timed.
void startClock();
// Keeps what is printed from now on, for `printed`.
void listen();

// Frees `array` with `release` when the next query comes.
void freeLater(void* array, void (*release)(void*));

// An array that lasts for one query.
template <class T> T* newArray(int count) {
    T* array = new T[count];
    freeLater(array, [](void* old) { delete[] static_cast<T*>(old); });
    return array;
}

// Gives a variable the value that it had at the first call, as if the program had been started again.
template <class T> void reset(T& variable) {
    struct Holder {
        T value;
    };
    static std::vector<std::pair<Holder*, Holder*>> saved;
    Holder* holder = reinterpret_cast<Holder*>(&variable);
    for (auto& entry : saved) {
        if (entry.first == holder) return void(*holder = *entry.second);
    }
    saved.push_back({holder, new Holder(*holder)});
}

}  // namespace Mazebench

Mazebench::Answer find_path(const Mazebench::Grid& grid, Mazebench::Cell start, Mazebench::Cell goal);
