#include "intake/starter_code.h"

namespace judge {

std::set<std::string_view> starter_code_in(const std::map<Student, std::vector<Attempt>>& attempts) {
  std::set<const HandedFile*> works;  // Each by its first file, so that a group counts once.
  std::map<std::string_view, std::size_t> counts;
  for (const auto& [student, own] : attempts) {
    const std::vector<Attempt::File>& files = own.back().files;
    if (files.empty() || !works.insert(files.front().handed).second) continue;
    std::set<std::string_view> texts;
    for (const Attempt::File& file : files) {
      if (file.handed->code) texts.insert(file.handed->code->text);
    }
    if (texts.size() < 2) continue;
    for (const std::string_view text : texts) ++counts[text];
  }
  std::set<std::string_view> common;
  for (const auto& [text, count] : counts) {
    if (count > 1 && count * 2 > works.size()) common.insert(text);
  }
  return common;
}

}  // namespace judge
