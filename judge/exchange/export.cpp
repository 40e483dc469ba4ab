#include "exchange/export.h"

#include "problem/icpc/draft.h"

namespace judge {

void copy_tree(const fs::path& from, const fs::path& to) {
  if (fs::is_directory(from)) {
    for (const fs::path& file : files_below(from)) copy_tree(from / file, to / file);
  } else if (fs::exists(from)) {
    make_folders(to.parent_path());
    fs::copy_file(from, to, fs::copy_options::overwrite_existing);
    fs::permissions(to, fs::perms::owner_write, fs::perm_options::add);
  }
}

std::string validation_words(const Problem& problem) {
  return fmt::format("custom{}{}", problem.checking.interactive ? " interactive" : "",
                     problem.checking.multi_pass ? " multi-pass" : "");
}

YamlOut spec_with_time_limit(PreparedProblem& prepared) {
  const Yaml spec = IcpcSpec::load(prepared.problem.folder).spec;
  YamlOut limits = YamlOut(spec["limits"]).set("time_limit", to_seconds(prepared.time_limit()));
  // Code Jam has its memory limit in the statement, and a key of its own for the flags.
  if (!spec["limits"]["memory"]) limits.set("memory", prepared.problem.limits.memory.mib());
  YamlOut plain = YamlOut(spec).remove({"output_validator_flags"}).set("limits", limits);
  return spec["output_validator_flags"] ? plain.set("validator_flags", spec["output_validator_flags"]) : plain;
}

void add_point_groups(YamlOut& map, const Problem& problem) {
  std::vector<YamlOut> groups;
  groups.reserve(problem.scoring.groups.size());
  for (const PointGroup& group : problem.scoring.groups) groups.emplace_back(group.written);
  if (!groups.empty()) map.set("groups", YamlOut::list(groups));
}

Strings type_words(const Problem& problem) {
  Strings words{problem.scoring ? "scoring" : "pass-fail"};
  if (problem.checking.interactive) words.emplace_back("interactive");
  if (problem.checking.multi_pass) words.emplace_back("multi-pass");
  return words;
}

}  // namespace judge
