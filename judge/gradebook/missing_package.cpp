#include "gradebook/missing_package.h"

namespace judge {
namespace {

// The name stands between `before` and `after`.
struct Complaint {
  std::string_view before;
  std::string_view after;
  std::string_view import_word;  // A misspelt name gets the same complaint, so the source must import this one.
};

constexpr Complaint complaints[] = {{"No module named '", "'"},                        // Python
                                    {"fatal error: ", ": No such file or directory"},  // C, C++
                                    {"error: package ", " does not exist", "import"},  // Java
                                    {"Cannot find module '", "'"},                     // JavaScript
                                    {"Cannot find package '", "'"},
                                    {"cannot find package \"", "\""},  // Go
                                    {"can't find crate for `", "`"},   // Rust
                                    {"unresolved import `", "`"},
                                    {"unlinked crate `", "`"},
                                    {"no matching package named `", "`"},
                                    {"finding module for package ", ""},
                                    {"make: ", ": No such file or directory"},
                                    {"undeclared crate or module `", "`"},
                                    {"The type or namespace name `", "'", "using"},  // C#
                                    {"unresolved reference: ", "", "import"},        // Kotlin
                                    {"Can't find unit ", " "},                       // Pascal
                                    {"Could not find module ‘", "’"},                // Haskell
                                    {"Could not load module ‘", "’"},
                                    {"Error: Unbound module ", ""},  // OCaml
                                    {"No implementations provided for the following modules:", ""},
                                    {"cannot load such file -- ", " "}};  // Ruby

bool imports(const std::vector<NamedFile>& source, std::string_view word, std::string_view name) {
  return std::ranges::any_of(source, [&](const NamedFile& file) {
    return std::ranges::any_of(lines_of(file.content), [&](std::string_view line) {
      return trim(line).starts_with(word) && contains(line.substr(0, line.find(';')), name);
    });
  });
}

std::string package_named_in(std::string_view text, const std::vector<NamedFile>& source) {
  constexpr std::size_t longest_name = 100;
  for (const Complaint& complaint : complaints) {
    const std::size_t at = text.find(complaint.before);
    if (at == std::string_view::npos) continue;
    const std::string_view rest = first_line(trim(text.substr(at + complaint.before.size())));
    const std::size_t end = complaint.after.empty() ? rest.size() : rest.find(complaint.after);
    if (end > longest_name) continue;
    if (complaint.import_word.empty() || imports(source, complaint.import_word, rest.substr(0, end)))
      return std::string(rest.substr(0, end));
  }
  return {};
}

}  // namespace

std::string missing_package(const Result& result, const std::vector<NamedFile>& source) {
  std::string said = result.message + "\n" + result.secret_message + "\n";
  if (result.first_failure) said += result.first_failure->errors + "\n";
  for (const TestResult& test : result.tests) said += test.is_unit() ? test.message + "\n" : "";
  return package_named_in(said, source);
}

}  // namespace judge
