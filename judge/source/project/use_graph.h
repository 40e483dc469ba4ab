#pragma once

#include "source/project/imports.h"

namespace judge {

// Which source file uses which: by importing it, by including its header, or by needing what it defines.
class UseGraph {
 public:
  // The first `own` files are the student's, and the rest are the problem's. They must outlive the graph.
  // `asked_for` and `is_unit` are as in ProvidedFiles.
  UseGraph(std::vector<const NamedFile*> files, std::size_t own, const Language& language, Strings asked_for,
           bool is_unit);

  [[nodiscard]] std::size_t size() const { return files_.size(); }
  [[nodiscard]] const std::string& name(std::size_t file) const { return files_[file]->name; }
  [[nodiscard]] const Outline& outline(std::size_t file) const { return outlines_[file]; }
  [[nodiscard]] std::vector<std::size_t> imported_by(std::size_t file) const;
  [[nodiscard]] bool starts_a_linked_program(std::size_t file) const;

  struct Reach {
    std::set<std::size_t> files;
    std::vector<std::size_t> rivals;  // Files that could have served in place of one of those.
  };
  // All that `start` and the problem's files use. `preferred` wins any tie.
  [[nodiscard]] Reach reach(std::optional<std::size_t> start, std::optional<std::size_t> preferred) const;

 private:
  class Walk;
  [[nodiscard]] std::set<std::size_t> folder_of(std::size_t start) const;

  // The student's files that could stand in its place: numbered copies of it, and those that define all that it does.
  [[nodiscard]] std::vector<std::size_t> versions_of(std::size_t file) const;

  std::vector<const NamedFile*> files_;
  std::size_t own_;
  const Language& language_;
  Strings asked_for_;
  std::vector<Outline> outlines_;
  ImportFinder finder_;
  std::map<std::string, std::vector<std::size_t>> definers_;  // By what they define, in order, so "A::f" follows "A".
  std::map<std::string, std::vector<std::size_t>> sources_by_stem_;
  std::map<std::string, std::vector<std::size_t>> copies_;  // By path, without a copy's number.
};

bool is_test_or_boilerplate(const fs::path& path);

}  // namespace judge
