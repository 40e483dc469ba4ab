#include "cli/publishing.h"
#include "cluster/shard.h"

namespace judge {
namespace {

struct MergeOptions : ReportingOptions {
  Strings shards;
  std::string out;

  std::vector<Option> list() {
    return after({{"DIR", "", "The shards' results folders", &shards, true},
                  {"--out", "DIR", "The folder for the whole class", &out, true}});
  }
};

Exit merge_folders(const MergeOptions& options) {
  const std::vector<fs::path> shards(options.shards.begin(), options.shards.end());
  const Gradebook book = merge_shards(shards);
  if (fs::exists(shard_file(options.out)))
    throw InputError(options.out, "it holds a shard", "give --out a folder of its own");
  ResultsFolder folder(options.out);
  return merge_into(options, folder, book, shards);
}

}  // namespace

Subcommand merge_command() {
  return subcommand("merge", "Join the results of grade --shard", "judge merge shard-1 shard-2 --out results",
                    merge_folders);
}

}  // namespace judge
