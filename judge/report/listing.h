#pragma once

#include <set>

#include "base/os/files.h"
#include "source/scan/scanner.h"

namespace judge {

// Something said about one line of a source.
struct LineNote {
  std::string file;  // Empty if it is about the whole program.
  std::size_t line = 0;
  std::string text;
  bool is_the_judges = false;
};

// A file as HTML, with numbered lines and with each of its notes under its line. pages/highlight.js colours it.
std::string listing_html(const NamedFile& file, const std::vector<LineNote>& notes,
                         const std::set<std::size_t>& marked = {});

// Of the built-in language that the file's name shows.
const Syntax& syntax_of(const fs::path& file);

// That script, after the resource `codemirror`: the whole editor, or only its part that reads code.
std::string with_language_modes(std::string_view codemirror = "codemirror/runmode-standalone.js");

}  // namespace judge
