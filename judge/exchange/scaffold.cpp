#include "exchange/scaffold.h"

#include <fstream>

#include "base/formats/yaml_writer.h"
#include "base/store/resources.h"

namespace judge {

std::string new_uuid() {
  std::string uuid;
  if (!(std::ifstream("/proc/sys/kernel/random/uuid") >> uuid)) throw_system_fault("get a uuid from the kernel");
  return uuid;
}

void require_new_folder(const fs::path& folder) {
  if (fs::exists(folder) && (!fs::is_directory(folder) || !fs::is_empty(folder)))
    throw InputError(folder, "it exists already and is left alone", "choose a new folder");
}

void write_new_problem(const fs::path& folder, const std::optional<Imported>& imported, const std::string& kind) {
  require_new_folder(folder);
  const Imported facts = imported.value_or(Imported{.time = 1s, .memory = mebibytes(256)});
  YamlOut spec = YamlOut::map({{"problem_format_version", "2025-09"},
                               {"name", facts.name.empty() ? full_path(folder).filename().string() : facts.name},
                               {"uuid", new_uuid()}});
  if (!facts.source.empty()) spec.set("source", facts.source);
  if (kind == "interactive") spec.set("type", Strings{"pass-fail", "interactive"});
  YamlOut limits;
  if (facts.time) limits.set("time_limit", to_seconds(*facts.time));
  if (facts.time && *facts.time % 1s != Duration{}) limits.set("time_resolution", to_seconds(*facts.time));
  if (facts.memory) limits.set("memory", (*facts.memory + mebibytes(1) - Bytes{1}).mib());
  if (!limits.empty()) spec.set("limits", limits);

  std::vector<NamedFile> files = imported ? std::vector<NamedFile>{} : resources_below("starter/" + kind + "/");
  files.push_back({"problem.yaml", spec.text(2)});
  if (!trim(facts.statement).empty()) files.push_back({"statement/problem.en.md", facts.statement});
  for (std::size_t i = 0; i < facts.samples.size(); ++i) {
    files.push_back({fmt::format("data/sample/{}.in", i + 1), facts.samples[i].first});
    files.push_back({fmt::format("data/sample/{}.ans", i + 1), facts.samples[i].second});
  }
  write_files(folder, files);
  make_folders(folder / "submissions/accepted");
  if (kind != "unit") make_folders(folder / "data/secret");
}

}  // namespace judge
