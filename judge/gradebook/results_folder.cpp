#include "gradebook/results_folder.h"

#include <fcntl.h>
#include <sys/file.h>

#include "base/formats/csv.h"
#include "base/os/shutdown.h"
#include "base/text/unicode.h"
#include "gradebook/feedback_zip.h"
#include "gradebook/pages/pages.h"
#include "gradebook/upload.h"
#include "intake/handed_file.h"

namespace judge {
namespace {

Json or_null(const std::string& text) { return text.empty() ? Json() : Json(text); }

// A student's own path, with each part short enough for any file system.
std::string source_path_for(const std::string& name) {
  constexpr std::size_t longest_part = 120;
  Strings parts;
  for (const std::string_view part : split(name, '/')) {
    const std::string shown = printable_line(part);
    parts.push_back(shown.size() <= longest_part
                        ? shown
                        : digest_of(part).substr(0, 16) +
                              clipped(printable_line(fs::path(part).extension().native()), 16));
  }
  return join(parts, "/");
}

// Calls visit(folder, path, content) for each source file of the student's that was judged.
template <typename Visit>
void each_source(const StudentRow& student, Visit visit) {
  for (const ProblemGrade& mark : student.marks) {
    if (!mark.result || mark.result->language.empty()) continue;
    const std::string folder = fmt::format("sources/{}/{}/", mark.result->problem, mark.result->language);
    for (const NamedFile& file : mark.source.files) {
      if (!has(mark.source.data, file.name)) visit(folder, source_path_for(file.name), file.content);
    }
  }
}

Strings grade_changes(const Json& before, const Json& now) {
  const auto old_totals = before.get<std::map<std::string, std::string>>();
  const auto totals = now.get<std::map<std::string, std::string>>();
  const auto shown = [](const std::string& total) { return total.empty() ? "not graded" : total; };
  Strings changes;
  for (const auto& [id, total] : totals) {
    const auto old = old_totals.find(id);
    if (old == old_totals.end() || old->second != total)
      changes.push_back(
          fmt::format("{}: {} -> {}", id, old == old_totals.end() ? "new" : shown(old->second), shown(total)));
  }
  for (const auto& [id, total] : old_totals) {
    if (!totals.contains(id)) changes.push_back(fmt::format("{}: {} -> no longer in the class", id, shown(total)));
  }
  return changes;
}

}  // namespace

fs::path ResultsFolder::private_part(const fs::path& folder) { return folder / own_folder; }

ResultsFolder::ResultsFolder(fs::path path) : path_(std::move(path)) {
  const bool ours = fs::is_directory(private_part(path_));
  if (fs::exists(path_) && !ours && (!fs::is_directory(path_) || !fs::is_empty(path_))) {
    throw InputError(path_, "it exists and was not made by judge, so it is left alone",
                     "give --out a new or empty folder");
  }
  make_folders(private_part(path_));
  fs::permissions(private_part(path_), fs::perms::owner_all);
  lock_ = Fd(::open((private_part(path_) / "lock").c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600));
  if (!lock_) throw_system_fault("write in", path_.native());
  if (::flock(lock_.get(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
    throw InputError(path_, "another judge is writing to it", "wait for that one, or give --out another folder");
}

void ResultsFolder::adopt_store(const fs::path& other) const {
  for (const fs::path& entry : entries_of(private_part(other) / "results")) {
    if (!AtomicFile::is_leftover(entry)) publish_file(store().path_of("results", entry.filename()), read_file(entry));
  }
}

void ResultsFolder::note_written(const std::string& name) {
  const std::scoped_lock lock(mutex_);
  written_.insert(name);
}

void ResultsFolder::put(const std::string& name, std::string_view content) {
  note_written(name);
  std::error_code absent;
  if (fs::file_size(path_ / name, absent) != content.size() || read_file(path_ / name) != content)
    publish_file(path_ / name, content);
}

void ResultsFolder::put_streamed(const std::string& name, const std::function<void(const Sink&)>& write) {
  note_written(name);
  AtomicFile file(path_ / name);
  write([&](std::string_view piece) { file.write(piece); });
  file.commit();
}

void ResultsFolder::put_student_files(const Gradebook& book, Pool& pool) {
  std::set<std::string> taken;
  Strings names;
  std::map<std::string, std::string> indexes;  // Dolos's info.csv, for each problem and language.
  for (const StudentRow& student : book.students) {
    names.push_back(file_name_for(student.id, taken));
    each_source(student, [&](const std::string& folder, const std::string& path, std::string_view /*content*/) {
      indexes[folder] += csv_line({names.back() + "/" + path, student.shown_name(), student.id});
    });
  }
  pool.for_each(names.size(), [&](std::size_t i) {
    const StudentRow& student = book.students[i];
    put("feedback/" + names[i] + ".html", feedback_html(book, student));
    put("feedback/" + names[i] + ".txt", feedback_text(book, student));
    each_source(student, [&](const std::string& folder, const std::string& path, std::string_view content) {
      put(fmt::format("{}{}/{}", folder, names[i], path), content);
    });
  });
  for (const auto& [folder, rows] : indexes) put(folder + "info.csv", "filename,full_name,label\n" + rows);
}

// Only what an earlier run wrote, and what a killed one left unfinished.
void ResultsFolder::remove_stale_files() {
  const fs::path list = private_part(path_) / "written";
  const std::string earlier = fs::exists(list) ? read_file(list) : "";
  std::vector<fs::path> stale;
  for (const std::string_view name : lines_of(earlier)) {
    if (!written_.contains(std::string(name)) && is_within(full_path(path_ / name), full_path(path_)))
      stale.push_back(path_ / name);
  }
  for (auto entry = fs::recursive_directory_iterator(path_); entry != fs::recursive_directory_iterator(); ++entry) {
    if (entry->path().filename() == "shards") entry.disable_recursion_pending();
    if (AtomicFile::is_leftover(entry->path())) stale.push_back(entry->path());
  }
  for (fs::path file : stale) {
    for (std::error_code not_empty; fs::remove(file, not_empty);) file = file.parent_path();
  }
  publish_file(list, join({written_.begin(), written_.end()}, "\n") + "\n");
}

Strings ResultsFolder::publish(const Gradebook& book) {
  stall_if_shutting_down();
  Pool pool(usable_cores());
  const std::array<std::function<void()>, 2> parts{
      [&] {
        put_streamed("report.html", [&](const Sink& sink) { write_class_report(sink, book); });
        put_streamed("results.json", [&](const Sink& sink) { write_class_document(sink, book); });
      },
      [&] { put_student_files(book, pool); }};
  pool.for_each(parts.size(), [&](std::size_t i) { parts.at(i)(); });
  if (!book.upload.head.empty()) put("upload.csv", upload_csv(book));
  if (book.has_feedback_zip()) write_feedback_zip(book, path_ / *written_.insert("feedback.zip").first);
  put("grades.csv", grades_csv(book));
  remove_stale_files();

  std::map<std::string, std::string> totals;
  for (const StudentRow& student : book.students) totals[student.id] = points_text(student.total());
  const std::optional<std::string> before = store().get("totals", "latest");
  store().put("totals", "latest", dump(totals));
  return before ? grade_changes(Json::parse(*before), totals) : Strings{};
}

std::string file_name_for(const std::string& id, std::set<std::string>& taken) {
  std::string name = clipped(printable_line(id), 100);
  for (char& c : name) c = contains("/\\:*?\"<>|", std::string_view(&c, 1)) ? '_' : c;
  if (name.empty() || contains(".-=+@", name.substr(0, 1))) name.insert(0, "_");
  if (!taken.insert(lower(name)).second) name += "-" + digest_of(id).substr(0, 8);
  return name;
}

std::string grades_csv(const Gradebook& book) {
  Strings header{"student", "name"};
  for (const ProblemColumn& column : book.columns()) header.push_back(column.id);
  append(header, {"total", "notes"});
  std::string text = csv_line(header);
  for (const StudentRow& student : book.students) {
    Strings row{student.id, student.name};
    for (const std::optional<double>& points : student.points()) row.push_back(points_text(points));
    append(row, {points_text(student.total()), book.notes_of(student)});
    text += csv_line(row);
  }
  return text;
}

void write_class_document(const Sink& sink, const Gradebook& book) {
  Json more{{"assignment",
             {{"name", book.name},
              {"platform", book.platform},
              {"platform_evidence", book.platform_evidence},
              {"problems", Json::array()}}},
            {"students", Json::array()},
            {"attention", Json::array()},
            {"notices", book.notices},
            {"files", Json::array()}};
  for (const ProblemColumn& problem : book.problems)
    more["assignment"]["problems"].push_back(
        {{"problem", problem.id}, {"name", problem.name}, {"points", problem.points}});
  for (const ProblemColumn& item : book.items)
    more["assignment"]["items"].push_back({{"name", item.name}, {"points", item.points}});
  for (const StudentRow& student : book.students) {
    Json points = Json::object();
    for (std::size_t i = 0; i < book.problems.size(); ++i)
      points[book.problems[i].id] = rounded(student.marks[i].points);
    for (std::size_t i = 0; i < book.items.size(); ++i) points[book.items[i].id] = rounded(student.items[i].points);
    more["students"].push_back({{"student", student.id},
                                {"name", student.name},
                                {"points", points},
                                {"total", rounded(student.total())},
                                {"notes", book.notes_of(student)}});
  }
  for (const Attention& item : book.all_attention())
    more["attention"].push_back({{"file", or_null(item.file)},
                                 {"student", or_null(item.student)},
                                 {"reason", item.reason},
                                 {"suggestion", item.suggestion}});
  for (const FileFate& file : book.files)
    more["files"].push_back(
        {{"file", file.file}, {"student", or_null(file.student)}, {"fate", file.fate}, {"evidence", file.evidence}});
  more["similar"] = Json::array();
  for (const SimilarPair& pair : book.similar)
    more["similar"].push_back({{"problem", pair.problem},
                               {"students", Strings{pair.sides[0].id, pair.sides[1].id}},
                               {"share", std::round(pair.share * 1e4) / 1e4}});
  write_document(sink, book.isolation, book.results(), more);
}

}  // namespace judge
