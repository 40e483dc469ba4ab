#pragma once

#include "source/scan/outline.h"

namespace judge {

// The name without the number that a browser or a platform gives a second copy: "a (1).py" and "a-2.py" are "a.py".
std::string without_copy_number(const std::string& name);

// How many folders two paths share, from the top.
std::size_t shared_folders(const std::string& one, const std::string& other);

// Finds the file that an import means, among files that may have been moved or renamed on their way here.
class ImportFinder {
 public:
  explicit ImportFinder(Strings names);

  struct Found {
    std::vector<std::size_t> files;  // More than one if nothing tells them apart.
    bool as_written = false;         // The compiler would find it unaided.
  };
  // A module is found in another letter case only if `any_case`; a header always is.
  [[nodiscard]] Found find(const Import& import, std::size_t importer, bool any_case = false) const;

 private:
  [[nodiscard]] Found find_header(const Import& import, std::size_t importer) const;
  [[nodiscard]] Found find_module(const Import& import, std::size_t importer, bool any_case) const;
  [[nodiscard]] std::vector<std::size_t> called(const std::string& name, std::size_t importer) const;

  Strings names_;
  std::map<std::string, std::vector<std::size_t>> by_stem_;  // In lower case, with and without a copy's number.
};

}  // namespace judge
