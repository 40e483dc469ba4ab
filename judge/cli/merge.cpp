#include "cli/publishing.h"
#include "cluster/shard.h"
#include "gradebook/pages/pages.h"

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

Exit publish_class(const ReportingOptions& options, ResultsFolder& folder, const Gradebook& book) {
  const Strings changes = folder.publish(book);
  const Palette palette = output_palette();
  if (options.json) write_class_document(print_verbatim, book);
  if (!options.json && (!options.quiet || book.has_judge_error())) print(summary_text(book, palette));
  if (!changes.empty())
    options.say("\n" + palette.bold("Changed since the last run:") + "\n" + indented(join(changes, "\n"), "  "));
  options.say(fmt::format("\nWrote {}: grades.csv, {}report.html, results.json, feedback/ and sources/\n",
                          palette.bold(folder.path().native()), book.upload.head.empty() ? "" : "upload.csv, "));
  return book.has_judge_error() ? Exit::fault : Exit::well;
}

Exit merge_into(const ReportingOptions& options, ResultsFolder& folder, const Gradebook& book,
                const std::vector<fs::path>& shards) {
  for (const fs::path& shard : shards) folder.adopt_store(shard);
  return publish_class(options, folder, book);
}

Subcommand merge_command() {
  return subcommand("merge", "Join the results of grade --shard", "judge merge shard-1 shard-2 --out results",
                    merge_folders);
}

}  // namespace judge
