#pragma once

#include "source/language.h"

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

  Strings data;      // Those of its files that are for it to read.
  Strings included;  // Those of its files that the problem has added.
  // Other ways to take the same work, each in place of `files`: in its own code page, or with or without its data
  // files. They are judged if `files` is not accepted, and the best result counts.
  std::vector<std::vector<NamedFile>> alternatives;

  [[nodiscard]] Bytes size() const;  // Of its code.
};

// A text file, decoded.
struct SavedFile {
  // `encoding` is that of text which is not Unicode. Empty: it is guessed.
  static SavedFile of(std::string name, std::string_view saved, const std::string& encoding);

  std::string name;
  std::string text;
  std::string eight_bit;  // The same in its own code page; empty if it was Unicode.
  std::string guessed;    // That code page, if nobody named it.

  [[nodiscard]] const std::string& as_saved() const { return eight_bit.empty() ? text : eight_bit; }
  // The same file for a problem that has this `encoding`.
  [[nodiscard]] SavedFile read_as(const std::string& encoding) const {
    return eight_bit.empty() ? *this : of(name, eight_bit, encoding);
  }
};

constexpr Bytes largest_source = mebibytes(16);
constexpr std::size_t most_source_files = 500;

// Reads a file, or the files below a folder.
Source load_source(const fs::path& path, Role role, const LanguageTable& languages, const std::string& encoding = "");

// The language that most of its files are in; null if none is known.
const Language* language_of(const Source& source, const LanguageTable& languages);

// A tool that brings its own `build` or `run` script.
bool is_scripted(const Source& source);

}  // namespace judge
