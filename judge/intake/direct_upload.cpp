#include "intake/direct_upload.h"

#include "intake/handed_file.h"
#include "problem/load_submission.h"

namespace judge {
namespace {

constexpr ArchiveLimits upload_archive_limits{{mebibytes(16), mebibytes(16), 5000}, 2};
constexpr std::ptrdiff_t most_uploaded_archives = 4;
constexpr Bytes largest_opened_upload = mebibytes(4);

Work work_in_upload(const std::vector<NamedFile>& files, const Assignment& assignment) {
  if (std::ranges::count_if(files, is_archive_name, &NamedFile::name) > most_uploaded_archives)
    throw InputError(nowhere, {"there are more than {} archives", most_uploaded_archives}, "hand in one zip");
  const TempDir folder;
  Work work;
  Bytes size;
  for (const NamedFile& file : files) {
    if (contains("/" + file.name, "/.")) continue;
    write_file(folder / "file", file.content);
    for (HandedFile& opened : open_handed({file.name, file.name, folder / "file"}, assignment, upload_archive_limits)) {
      if (opened.litter || opened.ignored) continue;
      if (!opened.trouble.empty()) throw InputError(nowhere, {"{} cannot be taken: {}", opened.listed, opened.trouble});
      size += bytes(opened.code ? opened.code->text.size() : opened.data.value_or("").size());
      if (opened.code) work.code.push_back(std::move(*opened.code));
      if (opened.data) work.data.push_back({opened.name, std::move(*opened.data)});
    }
    if (work.code.size() > most_source_files || size > largest_opened_upload) {
      throw InputError(nowhere,
                       {"a program may have {} source files, and {} with its data", most_source_files,
                        to_string(largest_opened_upload)},
                       "leave out what it does not need");
    }
  }
  return work;
}

}  // namespace

Source program_in_upload(const std::vector<NamedFile>& files, const Assignment& assignment, std::size_t problem,
                         const ProvidedFilesFor& provided_files_for) {
  const Problem& assigned = assignment.problems[problem].problem;
  const Work work = work_in_upload(files, assignment).read_as(assigned.submissions.encoding);
  Source source = only_program(work, assigned, provided_files_for, nowhere).source;
  if (!source.files.empty()) return source;
  Strings extensions;
  for (const Language& language : assigned.submissions.languages.all()) {
    if (assigned.submissions.languages.allows(language) && !has(extensions, language.extensions.front()))
      extensions.push_back(language.extensions.front());
  }
  throw InputError(nowhere, "there is no source code in it",
                   {"hand in a file whose name ends in one of {}", join(extensions, " ")});
}

}  // namespace judge
