#include "intake/attention.h"

#include "base/formats/yaml.h"

namespace judge {
namespace {

std::string section(const std::string& key, const Strings& items, const std::string& remark) {
  std::string text = key + ":" + (remark.empty() ? "" : "  # " + remark) + "\n";
  for (const std::string& item : items) text += "  - " + item + "\n";
  return text;
}

}  // namespace

std::string suggest_assign(const Strings& files, const std::string& student, const std::string& problem,
                           const std::string& remark) {
  Strings items;
  for (const std::string& file : files) {
    items.push_back(fmt::format("{{file: {}, student: {}{}}}", yaml_scalar(file), yaml_scalar(student),
                                problem.empty() ? "" : ", problem: " + yaml_scalar(problem)));
  }
  return section("assign", items, remark);
}

std::string suggest_ignore(const Strings& files, const std::string& remark) {
  Strings items = files;
  std::ranges::transform(items, items.begin(), yaml_scalar);
  return section("ignore", items, remark);
}

std::string suggest_points(const std::string& student, const Strings& problems, double points,
                           const std::string& remark) {
  Strings items;
  for (const std::string& problem : problems)
    items.push_back(fmt::format("{{student: {}, problem: {}, points: {}}}", yaml_scalar(student), yaml_scalar(problem),
                                decimal(points)));
  return section("adjust", items, remark);
}

std::string suggest_days_late(const std::string& student, std::int64_t days, const std::string& remark) {
  return section("adjust", {fmt::format("{{student: {}, days_late: {}}}", yaml_scalar(student), days)}, remark);
}

}  // namespace judge
