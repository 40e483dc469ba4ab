#pragma once

#include <functional>

#include "source/language.h"

namespace judge {

// One program that can be made from a student's files. Its numbers are places in the list of those files.
struct Candidate {
  const Language* language = nullptr;
  std::size_t lead = 0;             // The file that starts it, or that the problem's own driver calls.
  bool has_entry = false;           // Whether `lead` does start it.
  std::vector<std::size_t> files;   // The lead, and then what it uses.
  std::vector<std::size_t> widest;  // Those, and each other file that could be part of it unseen.
  bool is_likely = true;            // False for a test, or a module that another file uses.
  bool is_driven = false;           // The problem's driver asks for these files.
  // If it is built from a whole folder: which, with a slash at its end unless it is the top.
  std::optional<std::string> root;
  bool is_whole_folder = false;  // Which file leads it makes no difference.
};

// What a problem brings to a submission in one language.
struct ProvidedFiles {
  std::vector<NamedFile> files;
  Strings submit;             // The files that its unit tests ask for.
  bool is_unit = false;       // Only those tests call the submission, so its own `main` does not matter.
  bool takes_folder = false;  // A script builds or tests it, and so gets all the files of its folder.
};

using ProvidedFilesFor = std::function<const ProvidedFiles&(const Language&)>;

// Starts from each entry point and takes what it uses. Where two files could serve, each gives a candidate of its own.
// Source that nothing starts is one candidate, so that its compiler can say what is missing.
std::vector<Candidate> programs_among(const std::vector<NamedFile>& files, const LanguageTable& languages,
                                      const ProvidedFilesFor& provided_files_for);

// Whether the file has one of the names by which a program usually starts, such as main.py.
bool has_starting_name(const fs::path& file);

}  // namespace judge
