#pragma once

#include "compile/language.h"

namespace judge {

enum class Role {
  submission,  // A student's.
  example,     // One of a package's own solutions: confined like a student's, but may include reference/.
  tool,        // A package's validator, generator, grader or oracle.
};

// A program's text, as UTF-8 with line feeds.
struct Source {
  std::string name;  // As shown to people.
  std::vector<NamedFile> files;
  Role role = Role::submission;
  std::string language;  // Empty: told from the files' extensions.
  std::string entry;     // Empty: found by the language's rule.

  Strings included;  // Those of its files that the problem has added.

  [[nodiscard]] Bytes size() const;
};

constexpr Bytes largest_source = mebibytes(16);
constexpr std::size_t most_source_files = 500;

// Reads a file, or the files below a folder. Of a submission's folder, only source files are taken.
Source load_source(const fs::path& path, Role role, const LanguageTable& languages);

// The language that most of its files are in; null if none is known.
const Language* language_of(const Source& source, const LanguageTable& languages);

// A tool that brings its own `build` or `run` script.
bool is_scripted(const Source& source);

// C-like source with its comments and the insides of its literals turned to spaces. Positions are unchanged.
std::string code_only(std::string_view text);

}  // namespace judge
