#include "exchange/export.h"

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

std::string keys_except(const Yaml& map, const Strings& left_out) {
  std::string text;
  for (const Yaml& entry : map.entries()) {
    if (!has(left_out, entry.key())) text += fmt::format("{}: {}\n", entry.key(), entry.canonical());
  }
  return text;
}

std::string limits_with_time(PreparedProblem& prepared) {
  const std::string others = keys_except(prepared.problem.spec["limits"], {"time_limit"});
  return fmt::format("limits: {{{}time_limit: {}}}\n", replace_all(others, "\n", ", "),
                     decimal(to_seconds(prepared.time_limit()), 3));
}

}  // namespace judge
