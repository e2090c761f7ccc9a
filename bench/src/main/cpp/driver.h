// What the two drivers share. Each reads a command a line from standard input, and answers with one line.
#pragma once

#include <chrono>
#include <cstdlib>
#include <fstream>
#include <iostream>
#include <string>
#include <vector>

inline void require(bool condition, const std::string& failure) {
    if (!condition) {
        std::cerr << failure << '\n';
        std::exit(1);
    }
}

// A whole file, as an array in this machine's byte order.
template <typename T>
std::vector<T> readArray(const std::string& path) {
    std::ifstream file(path, std::ios::binary | std::ios::ate);
    require(file.good(), "cannot read " + path);
    std::vector<T> values(static_cast<size_t>(file.tellg()) / sizeof(T));
    file.seekg(0).read(reinterpret_cast<char*>(values.data()), static_cast<std::streamsize>(values.size() * sizeof(T)));
    return values;
}

// Answers "answers" with the result of each query, and "time" with the nanoseconds that all of them took.
template <typename Query>
void reply(const std::string& command, size_t count, Query query) {
    std::vector<float> answers(count);
    const auto start = std::chrono::steady_clock::now();
    for (size_t i = 0; i < count; i++) {
        answers[i] = query(i);
    }
    const std::chrono::nanoseconds elapsed = std::chrono::steady_clock::now() - start;
    std::cout.precision(9);
    if (command == "time") {
        std::cout << elapsed.count();
    } else {
        for (const float answer : answers) {
            std::cout << answer << ' ';
        }
    }
    std::cout << std::endl;
}
