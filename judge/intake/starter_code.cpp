#include "intake/starter_code.h"

#include "source/project/imports.h"

namespace judge {
namespace {

using NameAndText = std::pair<std::string, std::string_view>;

NameAndText name_and_text(const HandedFile& file) {
  return {fs::path(without_copy_number(file.name)).filename(), file.code->text};
}

}  // namespace

std::set<const HandedFile*> starter_code_in(const std::map<Student, std::vector<Attempt>>& attempts) {
  std::set<const HandedFile*> works;  // Each by its first file, so that a group counts once.
  std::map<NameAndText, std::size_t> counts;
  for (const auto& [student, own] : attempts) {
    const std::vector<Attempt::File>& files = own.back().files;
    if (files.empty() || !works.insert(files.front().handed).second) continue;
    std::set<NameAndText> sources;
    for (const Attempt::File& file : files) {
      if (file.handed->code) sources.insert(name_and_text(*file.handed));
    }
    if (sources.size() < 2) continue;
    for (const NameAndText& source : sources) ++counts[source];
  }
  std::set<const HandedFile*> common;
  for (const auto& [student, own] : attempts) {
    for (const Attempt& attempt : own) {
      for (const Attempt::File& file : attempt.files) {
        const std::size_t count = file.handed->code ? counts[name_and_text(*file.handed)] : 0;
        if (count > 1 && count * 2 > works.size()) common.insert(file.handed);
      }
    }
  }
  return common;
}

}  // namespace judge
