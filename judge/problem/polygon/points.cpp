#include "base/formats/yaml_writer.h"
#include "problem/point_groups.h"
#include "problem/polygon/manifest.h"

namespace judge {
namespace {

struct PolygonGroup {
  std::string name;
  pugi::xml_node element;  // Empty if only its tests name it.
  std::map<double, Strings> tests_by_points;
  double points = 0;

  [[nodiscard]] bool is_all_or_nothing() const {
    return std::string_view(element.attribute("points-policy").value()) == "complete-group";
  }

  // The tests of an entry of `groups` are worth the same, so a group of unequal ones becomes several.
  [[nodiscard]] std::string part_name(double each) const {
    return is_all_or_nothing() || tests_by_points.size() == 1 ? name : fmt::format("{} ({} each)", name, decimal(each));
  }
};

std::vector<PolygonGroup> groups_of(const PolygonManifest& manifest, pugi::xml_node testset, const Strings& names) {
  std::vector<PolygonGroup> groups;
  for (const pugi::xml_node element : testset.child("groups").children("group"))
    groups.push_back({element.attribute("name").value(), element});
  auto name = names.begin();
  for (const pugi::xml_node test : testset.child("tests").children("test")) {
    const std::string own = test.attribute("group").as_string("tests");
    auto group = std::ranges::find(groups, own, &PolygonGroup::name);
    if (group == groups.end()) group = groups.insert(group, {own});
    const double points = manifest.number(test, test.attribute("points").as_string("0"), 0, most_stated_points);
    group->tests_by_points[points].push_back(*name++);
    group->points += points;
  }
  for (PolygonGroup& group : groups) {
    const pugi::xml_attribute stated = group.element.attribute("points");
    if (stated.empty() || (!group.is_all_or_nothing() && group.points > 0)) continue;
    group.points = manifest.number(group.element, stated.value(), 0, most_stated_points);
    if (group.tests_by_points.empty() && group.points > 0)
      manifest.fail(group.element, {R"(the group "{}" has points, but no test)", group.name}, "add one");
  }
  return groups;
}

Strings needs_of(const PolygonManifest& manifest, const PolygonGroup& group, const std::vector<PolygonGroup>& groups) {
  Strings needs;
  for (const pugi::xml_node dependency : group.element.child("dependencies").children("dependency")) {
    const std::string name = dependency.attribute("group").value();
    const auto needed = std::ranges::find(groups, name, &PolygonGroup::name);
    if (needed == groups.end()) manifest.fail(dependency, {R"(there is no group "{}")", name}, "correct it");
    for (const auto& [each, tests] : needed->tests_by_points) {
      if (!has(needs, needed->part_name(each))) needs.push_back(needed->part_name(each));
    }
  }
  return needs;
}

std::vector<YamlOut> entries_for(const PolygonGroup& group, const Strings& needs) {
  std::map<std::string, std::pair<Strings, double>> parts;
  for (const auto& [each, tests] : group.tests_by_points) {
    auto& [members, points] = parts[group.part_name(each)];
    append(members, tests);
    points = group.part_name(each) == group.name ? group.points : each * static_cast<double>(tests.size());
  }
  std::vector<YamlOut> entries;
  entries.reserve(parts.size());
  for (const auto& [name, part] : parts) {
    entries.push_back(YamlOut::map({{"name", name},
                                    {"points", part.second},
                                    {"tests", part.first},
                                    {"scoring", group.is_all_or_nothing() ? "all_or_nothing" : "tests"},
                                    {"needs", needs}}));
  }
  return entries;
}

}  // namespace

void read_polygon_points(const PolygonManifest& manifest, pugi::xml_node testset, const Strings& names,
                         Problem& problem) {
  const std::vector<PolygonGroup> groups = groups_of(manifest, testset, names);
  const bool by_percent = testset.parent().attribute("treat-points-from-checker-as-percent").as_bool();
  std::map<std::string, double> wholes;  // What the checker's quitp must give for the whole of each test.
  std::vector<YamlOut> entries;
  for (const PolygonGroup& group : groups) {
    append(entries, entries_for(group, needs_of(manifest, group, groups)));
    for (const auto& [each, tests] : group.tests_by_points) {
      for (const std::string& test : tests) wholes[test] = by_percent ? 100 : (each > 0 ? each : group.points);
    }
  }
  const bool has_points = std::ranges::any_of(groups, [](const PolygonGroup& group) { return group.points > 0; });
  for (Test& test : problem.tests) {
    if (has_points || by_percent) test.settings.validator_arguments = {"out_of", decimal(wholes[test.name], 6)};
  }
  if (!has_points) return;
  const Yaml written =
      Yaml::parse(YamlOut::map({{"groups", YamlOut::list(entries)}}).text(2), "the groups of problem.xml");
  problem.scoring.groups = read_point_groups(written["groups"], std::nullopt);
}

}  // namespace judge
