#include "cli/publishing.h"

#include "gradebook/pages/pages.h"
#include "gradebook/similar_work.h"

namespace judge {

Exit publish_class(const ReportingOptions& options, ResultsFolder& folder, Gradebook& book) {
  find_similar_work(book);
  const Strings changes = folder.publish(book);
  const Palette palette = output_palette();
  if (options.json) write_class_document(print_verbatim, book);
  if (!options.json && (!options.quiet || book.has_judge_error())) print(summary_text(book, palette));
  if (!changes.empty())
    options.say("\n" + palette.bold("Changed since the last run:") + "\n" + indented(join(changes, "\n"), "  "));
  options.say(fmt::format("\nWrote {}: grades.csv, {}{}report.html, results.json, feedback/ and sources/\n",
                          palette.bold(folder.path().native()), book.upload.head.empty() ? "" : "upload.csv, ",
                          book.has_feedback_zip() ? "feedback.zip, " : ""));
  if (book.upload.platform == Platform::moodle)
    options.say(
        "In Moodle, upload upload.csv before feedback.zip, and tick \"Allow updating records that have been modified "
        "more recently in Moodle than in the spreadsheet\". Otherwise Moodle skips grades.\n");
  return book.has_judge_error() ? Exit::fault : Exit::well;
}

Exit merge_into(const ReportingOptions& options, ResultsFolder& folder, Gradebook book,
                const std::vector<fs::path>& shards) {
  for (const fs::path& shard : shards) folder.adopt_store(shard);
  return publish_class(options, folder, book);
}

}  // namespace judge
