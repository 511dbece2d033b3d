// Puts glue behind the protocol. The requests that it takes besides are listed in ../../mod.rs.
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <stdexcept>
#include <string>

#include <fcntl.h>
#ifdef _WIN32
#include <io.h>
#define NOWHERE "NUL"
#else
#include <sys/resource.h>
#include <unistd.h>
#define NOWHERE "/dev/null"
#endif

#include "mazebench.h"

namespace {

using Mazebench::Answer;
using Clock = std::chrono::steady_clock;

FILE *requests, *replies, *heard;
Clock::time_point began;
const char* last_words = "no cells";

bool read_line(std::string& line) {
    line.clear();
    int letter;
    while ((letter = getc(requests)) != EOF && letter != '\n') line += char(letter);
    return letter != EOF;
}

bool begins(const std::string& line, const char* word) { return line.rfind(word, 0) == 0; }

// The search gets no input, and what it prints goes nowhere.
void take_the_streams() {
    requests = fdopen(dup(0), "r");
    replies = fdopen(dup(1), "w");
    int nowhere = open(NOWHERE, O_RDWR);
    dup2(nowhere, 0);
    dup2(nowhere, 1);
}

// This must happen before the constructors of the user's globals, which may read or print.
__attribute__((constructor(101))) void prepare() {
    take_the_streams();
#ifndef _WIN32
    // A search that never ends must not take all memory, and one that recurses gets room.
    rlimit memory{2000000000, 2000000000}, no_core{0, 0}, stack;
    setrlimit(RLIMIT_DATA, &memory);
    setrlimit(RLIMIT_CORE, &no_core);
    getrlimit(RLIMIT_STACK, &stack);
    stack.rlim_cur = 64 << 20;
    setrlimit(RLIMIT_STACK, &stack);
#endif
}

std::string printed_text() {
    fflush(stdout);
    std::string text(lseek(1, 0, SEEK_CUR), ' ');
    lseek(1, 0, SEEK_SET);
    text.resize(text.empty() ? 0 : read(1, &text[0], text.size()));
    return text;
}

// A crash, in one line.
void report(const char* verdict, std::string detail) {
    for (char& letter : detail) letter = letter == '\n' ? ' ' : letter;
    fprintf(replies, "mazebench: %s %.300s\n", verdict, detail.c_str());
}

// The cells such as `(3, 4)` or `[3,4]` in a text. If there are none, its last number is a length.
Answer answer_in(const std::string& text) {
    Answer path, number = Mazebench::none();
    for (size_t place = 0; place < text.size(); place++) {
        char part[32] = {}, closing = 0, *end;
        int a, b;
        text.copy(part, sizeof part - 1, place);
        if (strchr("([{", part[0]) && sscanf(part + 1, "%d ,%d %c", &a, &b, &closing) == 3 && strchr(")]}", closing)) {
            path.add(a, b);
        } else if (isdigit((unsigned char)part[part[0] == '-'])) {
            number = Mazebench::length(strtod(part, &end));
            place += end - part - 1;
        }
    }
    return path.numbers.empty() ? number : path;
}

void reply(Answer answer) {
    long long nanos = std::chrono::nanoseconds(Clock::now() - began).count();
    if (answer.kind == Answer::Skipped) return report("skipped", answer.reason);
    if (answer.kind == Answer::Printed) answer = answer_in(printed_text());
    fprintf(replies, "nanos %lld\n", nanos);
    if (answer.kind == Answer::Length) {
        last_words = answer.value < 0 ? "a negative length" : "a length that no path has";
        fprintf(replies, "mazebench: length %.17g\n", answer.value);
    } else if (answer.kind == Answer::None) {
        last_words = "no cells";
        fputs("none\n", replies);
    } else {
        last_words = answer.numbers.empty() ? "an empty path" : "a path that stops short";
        fputs("path", replies);
        for (long long number : answer.numbers) fprintf(replies, " %lld", number);
        fputs("\n", replies);
    }
}

// An exception that the library does not throw is the search's own way to say that there is no path.
void search(const Mazebench::Grid& grid, const int* ends) {
    try {
        began = Clock::now();
        return reply(find_path(grid, ends, ends + 2));
    } catch (const std::bad_array_new_length& error) {
        return report("crashed", error.what());
    } catch (const std::bad_alloc&) {
        return report("timeout", "it used up 2 GB of memory without an answer; it may be in an endless loop");
    } catch (const std::out_of_range& error) {
        return report("crashed", std::string("std::out_of_range: ") + error.what());
    } catch (const std::length_error& error) {
        return report("crashed", std::string("std::length_error: ") + error.what());
    } catch (const std::runtime_error&) {
    } catch (const std::logic_error&) {
    } catch (const std::exception& error) {
        return report("crashed", error.what());
    } catch (...) {
    }
    reply(Mazebench::none());
    last_words = "an exception";
}

}  // namespace

Answer Answer::joining(Cell start, Cell goal) const {
    std::vector<const long long*> left;
    for (size_t place = 0; place < numbers.size(); place += 2) {
        auto is_at = [&](Cell end) { return numbers[place] == end[0] && numbers[place + 1] == end[1]; };
        if (!is_at(start) && !is_at(goal)) left.push_back(&numbers[place]);
    }
    if (left.empty()) return none();
    Answer path;
    path.add(start[0], start[1]);
    while (!left.empty()) {
        const long long* last = &path.numbers.back() - 1;
        auto distance = [&](const long long* cell) { return llabs(cell[0] - last[0]) + llabs(cell[1] - last[1]); };
        size_t nearest = 0;
        for (size_t place = 0; place < left.size(); place++) {
            if (distance(left[place]) < distance(left[nearest])) nearest = place;
        }
        path.add(left[nearest][0], left[nearest][1]);
        left.erase(left.begin() + nearest);
    }
    path.add(goal[0], goal[1]);
    return path;
}

static std::vector<std::pair<void*, void (*)(void*)>> arrays;

void Mazebench::freeLater(void* array, void (*release)(void*)) { arrays.push_back({array, release}); }

void Mazebench::startClock() { began = Clock::now(); }

void Mazebench::listen() {
    fflush(stdout);
    if (!heard && (heard = tmpfile())) dup2(fileno(heard), 1);
    lseek(1, 0, SEEK_SET);
}

int main() {
    Mazebench::Grid grid;
    std::string line;
    bool is_inspection = false;
    fputs("mazebench: ready\n", replies);
    while (fflush(replies), read_line(line)) {
        int ends[4];
        if (begins(line, "marks ")) {
            sscanf(line.c_str(), "marks %d %d", &grid.wall, &grid.floor);
        } else if (begins(line, "inspect")) {
            is_inspection = true;
        } else if (line == "findings" || line == "describe") {
            report("note", line == "findings" ? "null" : last_words);
        } else if (sscanf(line.c_str(), "map %d %d", &grid.columns, &grid.rows) == 2) {
            grid.is_wall.clear();
            for (int row = 0; row < grid.rows && read_line(line); row++) {
                for (int column = 0; column < grid.columns; column++) grid.is_wall.push_back(line[column] == '#');
            }
        } else if (sscanf(line.c_str(), "query %d %d %d %d", ends, ends + 1, ends + 2, ends + 3) == 4) {
            for (auto [array, release] : arrays) release(array);
            arrays.clear();
            is_inspection ? reply(Mazebench::none()) : search(grid, ends);
            is_inspection = false;
        }
    }
    // The destructors of the user's globals are no part of the search.
    _Exit(0);
}
