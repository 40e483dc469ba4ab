#include "cluster/shard.h"

#include <numeric>

#include "base/log.h"
#include "judging/engine.h"

// NOLINTNEXTLINE(cppcoreguidelines-macro-usage): nlohmann-json's own macro knows only its unordered type.
#define JUDGE_JSON_FIELDS(Type, ...)                                           \
  static void to_json(Json& nlohmann_json_j, const Type& nlohmann_json_t) {    \
    NLOHMANN_JSON_EXPAND(NLOHMANN_JSON_PASTE(NLOHMANN_JSON_TO, __VA_ARGS__))   \
  }                                                                            \
  static void from_json(const Json& nlohmann_json_j, Type& nlohmann_json_t) {  \
    NLOHMANN_JSON_EXPAND(NLOHMANN_JSON_PASTE(NLOHMANN_JSON_FROM, __VA_ARGS__)) \
  }

namespace judge {

// A shard's file is a stored format: add fields only with a default for the files that lack them.
JUDGE_JSON_FIELDS(NamedFile, name, content)

static void to_json(Json& json, const Attention& item) {
  json = {{"file", item.file}, {"student", item.student}, {"reason", item.reason}, {"suggestion", item.suggestion},
          {"kind", item.kind}, {"line", item.line}};
}
static void from_json(const Json& json, Attention& item) {
  item = {json.at("file"),
          json.at("student"),
          json.at("reason"),
          json.value("suggestion", ""),
          false,
          json.value("kind", Attention::Kind::work),
          json.value("line", std::size_t{0})};
}

static void to_json(Json& json, const FileFate& file) {
  json = {{"file", file.file}, {"student", file.student}, {"fate", file.fate}, {"evidence", file.evidence}};
}
static void from_json(const Json& json, FileFate& file) {
  file = {json.at("file"), json.at("student"), json.at("fate"), json.value("evidence", "")};
}

JUDGE_JSON_FIELDS(LineNote, file, line, text)

static void to_json(Json& json, const ProblemGrade& mark) {
  json = {{"submission", mark.source.name},
          {"source", mark.source.files},
          {"data", mark.source.data},
          {"submitted", mark.submitted},
          {"share_kept", mark.share_kept},
          {"adjusted", mark.adjusted},
          {"added", mark.added},
          {"notes", mark.notes},
          {"remarks", mark.remarks},
          {"result", mark.result},
          {"points", mark.points},
          {"comments", mark.comments}};
}
static void from_json(const Json& json, ProblemGrade& mark) {
  mark = {.source = {.name = json.at("submission"), .files = json.at("source"), .data = json.value("data", Strings{})},
          .submitted = json.at("submitted"),
          .share_kept = json.at("share_kept"),
          .added = json.value("added", 0.0),
          .notes = json.at("notes"),
          .remarks = json.value("remarks", json.at("notes").get<Strings>())};
  json.at("adjusted").get_to(mark.adjusted);
  json.at("result").get_to(mark.result);
  json.at("points").get_to(mark.points);
  mark.comments = json.value("comments", std::vector<LineNote>{});
}

JUDGE_JSON_FIELDS(HandMark, points, comment)

static void to_json(Json& json, const StudentRow& row) {
  json = {{"position", row.position},
          {"id", row.id},
          {"name", row.name},
          {"marks", row.marks},
          {"notes", row.notes},
          {"attention", row.attention},
          {"has_left", row.has_left},
          {"standing_grade", row.standing_grade},
          {"upload_cells", row.upload_cells},
          {"items", row.items},
          {"feedback_name", row.feedback_name},
          {"team", row.team},
          {"group", row.group}};
}
static void from_json(const Json& json, StudentRow& row) {
  row = {.position = json.at("position"),
         .id = json.at("id"),
         .name = json.at("name"),
         .marks = json.at("marks"),
         .items = json.value("items", std::vector<HandMark>{}),
         .notes = json.at("notes"),
         .attention = json.value("attention", std::vector<Attention>{}),
         .upload_cells = json.at("upload_cells"),
         .feedback_name = json.value("feedback_name", ""),
         .has_left = json.value("has_left", false),
         .team = json.value("team", ""),
         .group = json.value("group", "")};
}

static void to_json(Json& json, const ProblemColumn& column) {
  json = {{"id", column.id}, {"name", column.name}, {"points", column.points}, {"starter_code", column.starter_code}};
}
static void from_json(const Json& json, ProblemColumn& column) {
  column = {
      json.at("id"), json.at("name"), json.at("points"), {}, json.value("starter_code", std::vector<NamedFile>{})};
}

static void to_json(Json& json, const UploadSheet& sheet) {
  json = {{"head", sheet.head},
          {"grade_column", sheet.grade_column},
          {"quote_all", sheet.quote_all},
          {"comment_column", sheet.comment_column},
          {"platform", sheet.platform}};
}

static void from_json(const Json& json, UploadSheet& sheet) {
  sheet = {json.at("head"), json.at("grade_column"), json.at("quote_all"),
           json.value("comment_column", std::optional<std::size_t>()), json.value("platform", Platform::plain)};
}

namespace {

// Everything but the students, who follow one to a line.
Json book_head(const Gradebook& book) {
  return {{"name", book.name},           {"platform", book.platform},   {"platform_evidence", book.platform_evidence},
          {"isolation", book.isolation}, {"feedback", book.feedback},   {"problems", book.problems},
          {"items", book.items},         {"attention", book.attention}, {"files", book.files},
          {"notices", book.notices},     {"upload", book.upload},       {"earlier_terms", book.earlier_terms}};
}

Gradebook read_book_head(const Json& head) {
  return {.name = head.at("name"),
          .platform = head.at("platform"),
          .platform_evidence = head.value("platform_evidence", ""),
          .isolation = head.at("isolation"),
          .feedback = head.at("feedback"),
          .problems = head.at("problems"),
          .items = head.value("items", std::vector<ProblemColumn>{}),
          .attention = head.at("attention"),
          .files = head.at("files"),
          .notices = head.at("notices"),
          .upload = head.at("upload"),
          .earlier_terms = head.value("earlier_terms", Strings{})};
}

class Merger {
 public:
  void add(const fs::path& folder) {
    if (!fs::exists(shard_file(folder)))
      throw InputError(folder, "not a finished shard",
                       "run `judge grade --shard I/N` into it, and keep its hidden folder .judge");
    const std::string text = read_file(shard_file(folder), mebibytes(8192));
    const std::vector<std::string_view> lines = lines_of(text);
    const Json head = Json::parse(first_line(text));
    if (head.at("format") != results_format)
      throw InputError(folder, "it was written by a newer judge", "merge with that one");
    if (head.at("students") != lines.size() - 1)
      throw InputError(shard_file(folder), "it is cut short", "grade that shard again");
    if (folders_.empty()) {
      book_ = read_book_head(head.at("book"));
      std::tie(count_, inputs_) = std::pair(head.at("count").get<std::size_t>(), head.at("inputs").get<std::string>());
    } else if (head.at("count") != count_ || head.at("inputs") != inputs_) {
      throw InputError(nowhere,
                       {"{} and {} are from different inputs or a different number of shards",
                        folders_.begin()->second.string(), folder.string()},
                       "grade them from the same files, with a stated time limit");
    }
    const auto [first, is_new] = folders_.emplace(head.at("index"), folder);
    if (!is_new)
      throw InputError(nowhere, {"{} and {} are both shard {}", first->second.string(), folder.string(), first->first},
                       "give each shard once");
    book_.isolation = std::max(book_.isolation, head.at("book").at("isolation").get<Isolation>());
    for (const std::string& notice : head.at("book").at("notices").get<Strings>()) {
      if (!has(book_.notices, notice)) book_.notices.push_back(notice);
    }
    cpus_.insert(head.at("cpu").get<std::string>());
    for (std::size_t i = 1; i < lines.size(); ++i) book_.students.push_back(Json::parse(lines[i]).get<StudentRow>());
  }

  Gradebook finish() {
    Strings missing;
    for (std::size_t index = 1; index <= count_; ++index) {
      if (!folders_.contains(index)) missing.push_back(fmt::format("{}/{}", index, count_));
    }
    if (!missing.empty())
      throw InputError(nowhere, {"missing: shard {}", join(missing, ", ")},
                       "students would be left out, so grade and give every shard");
    if (cpus_.size() > 1)
      log_warning(fmt::format("the shards ran on different kinds of CPU ({}), so a time near the limit may not be fair",
                              join({cpus_.begin(), cpus_.end()}, "; ")));
    std::ranges::sort(book_.students, {}, &StudentRow::position);
    return std::move(book_);
  }

 private:
  Gradebook book_;
  std::size_t count_ = 0;
  Digest inputs_;
  std::map<std::size_t, fs::path> folders_;
  std::set<std::string> cpus_;
};

}  // namespace

Shard Shard::parse(std::string_view text) {
  const std::vector<std::string_view> parts = split(text, '/');
  const Shard shard{parse_number<std::size_t>(parts.front()).value_or(0),
                    parse_number<std::size_t>(parts.back()).value_or(0)};
  if (parts.size() != 2 || shard.index < 1 || shard.index > shard.count || shard.count > most_shards) {
    throw InputError(nowhere, {R"(--shard is "{}", but must be I/N, with I from 1 to N and N at most {}, as in 2/4)",
                               text, most_shards});
  }
  return shard;
}

// Each student goes to the first shard with room, starting from one that their id alone decides.
std::vector<std::size_t> deal(const Strings& students, std::size_t shards) {
  std::vector<std::pair<std::uint64_t, std::size_t>> order;
  order.reserve(students.size());
  for (std::size_t i = 0; i < students.size(); ++i)
    order.emplace_back(std::stoull(digest_of(students[i]).substr(0, 16), nullptr, 16), i);
  std::ranges::sort(order);
  std::vector<std::size_t> room(shards, students.size() / shards);
  for (std::size_t i = 0; i < students.size() % shards; ++i) ++room[i];
  std::vector<std::size_t> dealt(students.size());
  for (const auto& [hash, student] : order) {
    std::size_t shard = hash % shards;
    while (room[shard] == 0) shard = (shard + 1) % shards;
    --room[dealt[student] = shard];
  }
  return dealt;
}

Digest inputs_digest(const Gradebook& book, const Digest& problems) {
  Hasher hasher;
  for (const StudentRow& student : book.students) hasher.add(digest_of(dump(student)));
  return hasher.add(problems).add(dump(book_head(book))).digest();
}

void keep_share(Gradebook& book, Shard shard) {
  Strings ids;
  for (const StudentRow& student : book.students) ids.push_back(student.id);
  const std::vector<std::size_t> dealt = deal(ids, shard.count);
  std::erase_if(book.students, [&](const StudentRow& student) { return dealt[student.position] != shard.index - 1; });
}

fs::path shard_file(const fs::path& folder) { return ResultsFolder::private_part(folder) / "shard.jsonl"; }

void write_shard_file(const ResultsFolder& folder, const Gradebook& book, Shard shard, const Digest& inputs) {
  AtomicFile file(shard_file(folder.path()));
  file.write(dump({{"format", results_format},
                   {"index", shard.index},
                   {"count", shard.count},
                   {"inputs", inputs},
                   {"cpu", cpu_kind()},
                   {"students", book.students.size()},
                   {"book", book_head(book)}}) +
             "\n");
  for (const StudentRow& student : book.students) file.write(dump(student) + "\n");
  file.commit();
}

Gradebook merge_shards(const std::vector<fs::path>& folders) {
  Merger merger;
  for (const fs::path& folder : folders) {
    try {
      merger.add(folder);
    } catch (const Json::exception& error) {
      throw InputError(shard_file(folder), {"it is damaged ({})", error.what()}, "grade that shard again");
    }
  }
  return merger.finish();
}

}  // namespace judge
