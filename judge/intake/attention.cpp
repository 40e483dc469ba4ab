#include "intake/attention.h"

#include <cmath>

#include "base/formats/yaml_writer.h"

namespace judge {
namespace {

std::string section(const std::string& key, const std::vector<YamlOut>& items, const std::string& remark) {
  return YamlOut().set(key, YamlOut::list(items).comment(remark)).text(2);
}

}  // namespace

std::string suggest_assign(const Strings& files, const std::string& student, const std::string& problem,
                           const std::string& remark) {
  std::vector<YamlOut> items;
  for (const std::string& file : files) {
    items.push_back(YamlOut::map({{"file", file}, {"student", student}}));
    if (!problem.empty()) items.back().set("problem", problem);
  }
  return section("assign", items, remark);
}

std::string suggest_ignore(const Strings& files, const std::string& remark) {
  return section("ignore", {files.begin(), files.end()}, remark);
}

std::string suggest_points(const std::string& student, const Strings& problems, double points,
                           const std::string& remark) {
  std::vector<YamlOut> items;
  for (const std::string& problem : problems)
    items.push_back(
        YamlOut::map({{"student", student}, {"problem", problem}, {"points", std::round(points * 100) / 100}}));
  return section("adjust", items, remark);
}

std::string suggest_days_late(const std::string& student, std::int64_t days, const std::string& remark) {
  return section("adjust", {YamlOut::map({{"student", student}, {"days_late", days}})}, remark);
}

}  // namespace judge
