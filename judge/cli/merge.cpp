#include "cli/publishing.h"
#include "cluster/shard.h"
#include "gradebook/pages/pages.h"

namespace judge {
namespace {

Exit merge_folders(const Arguments& arguments) {
  const std::vector<fs::path> shards(arguments.paths.begin(), arguments.paths.end());
  const Gradebook book = merge_shards(shards);
  if (fs::exists(shard_file(arguments.out)))
    throw InputError(arguments.out, "it holds a shard", "give --out a folder of its own");
  ResultsFolder folder(arguments.out);
  return merge_into(arguments, folder, book, shards);
}

}  // namespace

Exit publish_class(const Arguments& arguments, ResultsFolder& folder, const Gradebook& book) {
  const Strings changes = folder.publish(book);
  const Palette palette = Palette::for_standard_output();
  if (arguments.json) write_class_document(print_verbatim, book);
  if (!arguments.json && (!arguments.quiet || book.has_judge_error())) print(summary_text(book, palette));
  if (!changes.empty())
    arguments.say("\n" + palette.bold("Changed since the last run:") + "\n" + indented(join(changes, "\n"), "  "));
  arguments.say(fmt::format("\nWrote {}: grades.csv, {}report.html, results.json, feedback/ and sources/\n",
                            palette.bold(folder.path().native()), book.upload.head.empty() ? "" : "upload.csv, "));
  return book.has_judge_error() ? Exit::fault : Exit::well;
}

Exit merge_into(const Arguments& arguments, ResultsFolder& folder, const Gradebook& book,
                const std::vector<fs::path>& shards) {
  for (const fs::path& shard : shards) folder.adopt_store(shard);
  return publish_class(arguments, folder, book);
}

Subcommand merge_command() {
  return {"merge", "Join the results of grade --shard", "judge merge shard-1 shard-2 --out results",
          reporting({{"DIR", "", "The shards' results folders", &Arguments::paths, true},
                     {"--out", "DIR", "The folder for the whole class", &Arguments::out, true}}),
          merge_folders};
}

}  // namespace judge
