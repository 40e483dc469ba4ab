#pragma once

#include "base/os/files.h"

// A Jupyter notebook is judged as the Python program that its code cells make.

namespace judge {

bool is_notebook(const fs::path& file);
// hw1.ipynb is hw1.py. Any other name stays.
std::string as_program_name(const std::string& name);

// Throws InputError if it is damaged.
std::string program_in_notebook(const std::string& name, std::string_view text);
bool is_from_notebook(std::string_view program);

// `message` with each line number of such a program told by its cell, as in "hw1.ipynb, cell 3, line 2".
std::string with_cells(std::string message, const NamedFile& program);

}  // namespace judge
