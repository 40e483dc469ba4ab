#include "testgen/saved_tests.h"

#include <set>
#include "base/log.h"
#include "grammar/reader.h"

namespace judge {
namespace {

void add_innermost(const Group& group, std::vector<const Group*>& found) {
  if (!group.is_divided() && group.name.starts_with("secret/")) found.push_back(&group);
  for (const Group& inner : group.groups) add_innermost(inner, found);
}

// The name with its group's folder before it.
std::string placed(PreparedProblem& prepared, const std::string& name, const std::string& input) {
  std::vector<const Group*> groups;
  if (prepared.problem.scoring && !prepared.problem.scoring.is_weighted()) add_innermost(prepared.problem.data, groups);
  if (groups.empty()) return name;
  Strings folders;
  std::set<std::string> kinds;
  const Group* fitting = nullptr;
  for (const Group* group : groups) {
    folders.push_back(group->name.substr(7));
    const std::optional<std::string> refusal = prepared.inputs.validators().refusal(input, group->settings);
    if (name.starts_with(folders.back() + "/") && refusal)
      throw InputError(nowhere, {"the input does not fit {}, as {}", group->name, *refusal}, "name another group");
    if (name.starts_with(folders.back() + "/")) return name;
    kinds.insert(group->settings.input_validator_arguments.canonical());
    if (!refusal) fitting = group;
  }
  const bool is_known =
      groups.size() == 1 || (kinds.size() == groups.size() && prepared.inputs.validators().are_complete());
  if (fitting != nullptr && is_known) return fitting->name.substr(7) + "/" + name;
  throw InputError(prepared.problem.folder / "data/secret",
                   {"nothing tells which group's bounds the input meets ({})", join(folders, ", ")},
                   {"name the group, as in `judge stress --save {}/{}`", folders.back(), name});
}

bool earns_something(const Problem& problem, const Test& test, const std::string& input) {
  return !problem.scoring.is_weighted() || std::ranges::any_of(problem.scoring.groups, [&](const PointGroup& group) {
    const bool is_named = group.globs.empty() ||
                          std::ranges::any_of(group.globs, [&](const std::string& glob) { return picks(glob, test); });
    return is_named && (!group.bounds || !read_input(*group.bounds, input).violation);
  });
}

}  // namespace

void require_free_test_name(const Problem& problem, const std::string& name) {
  require_writable_data(problem);
  if (!is_test_name(name))
    throw InputError(nowhere, {R"("{}" cannot name a test)", name}, "use letters, digits, - and _");
  for (const char* extension : {".in", ".ans"}) {
    if (const fs::path path = problem.folder / "data/secret" / (name + extension); fs::exists(path))
      throw InputError(path, "it exists already", "choose another name");
  }
}

fs::path add_test(PreparedProblem& prepared, std::string name, const std::string& input, const std::string& answer) {
  const Problem& problem = prepared.problem;
  name = placed(prepared, name, input);
  require_free_test_name(problem, name);
  const fs::path folder = problem.folder / "data/secret";
  publish_file(folder / (name + ".ans"), answer);
  publish_file(folder / (name + ".in"), input);
  if (!earns_something(problem, {"secret/" + name}, input))
    log_warning(fmt::format("secret/{} is in no group, so it earns nothing; rename it to match one", name));
  return folder / (name + ".in");
}

}  // namespace judge
