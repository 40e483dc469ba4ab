#pragma once

#include "unit/suite.h"

namespace judge {

// A file of tests, taken apart.
struct SplitFile {
  SplitFile(const NamedFile& whole, const Suite& suite)
      : file(whole),
        is_code(is_code_of(whole, suite)),
        tokens(is_code ? tokens_of(whole.content, suite.syntax) : std::vector<Token>{}),
        pieces(suite.framework->split(whole.content, tokens)),
        prefix(suite.framework->split == split_python ? fs::path(whole.name).stem().string() + "." : "") {}
  SplitFile(SplitFile&&) = default;

  static bool is_code_of(const NamedFile& file, const Suite& suite) {
    const std::string extension = lower_extension(file.name);
    return extension == suite.framework->extension ||
           (suite.framework->is_linked() && has(words_of(".c .cc .cxx .h .hpp .hh"), extension));
  }

  const NamedFile& file;
  bool is_code;
  std::vector<Token> tokens;
  std::vector<Piece> pieces;
  std::string prefix;  // Of its tests' ids.
};

inline std::vector<SplitFile> split_files(const Suite& suite) {
  std::vector<SplitFile> files;
  files.reserve(suite.files.size());
  for (const NamedFile& file : suite.files) files.emplace_back(file, suite);
  return files;
}

}  // namespace judge
