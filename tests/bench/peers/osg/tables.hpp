// Reads the scene file that the harness writes: named tables of floats.
#pragma once

#include <fstream>
#include <map>
#include <stdexcept>
#include <string>
#include <vector>

struct Table {
    size_t rows = 0;
    size_t columns = 0;
    std::vector<float> values;

    const float* operator[](size_t row) const { return &values[row * columns]; }
};

using Tables = std::map<std::string, Table>;

inline Tables readTables(const std::string& path) {
    std::ifstream file(path, std::ios::binary);
    if (!file) throw std::runtime_error("cannot read " + path);
    Tables tables;
    for (std::string name; file >> name;) {
        Table& table = tables[name];
        file >> table.rows >> table.columns;
        file.ignore();
        table.values.resize(table.rows * table.columns);
        file.read(reinterpret_cast<char*>(table.values.data()), table.values.size() * sizeof(float));
    }
    return tables;
}
