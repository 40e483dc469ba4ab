// Moodle. A submission is NAME_NUMBER_assignsubmission_file, as a folder or followed by _FILE. The number is a
// participant's or a team's. Times, deadlines and drafts are in the worksheet.

#include "base/error.h"
#include "base/text/unicode.h"
#include "lms/moodle_columns.h"
#include "lms/platform.h"

namespace judge {
namespace {

Origins moodle_names(const Listing& listing) {
  static const std::regex pattern(R"((.*?)_(?:(\d+)_|_)?assignsubmission_[a-z]+_?(.*))");
  return by_top_name(listing, [](const std::string& top) -> std::optional<Origin> {
    std::smatch match;
    if (!contains(top, "assignsubmission_") || !std::regex_match(top, match, pattern)) return std::nullopt;
    return Origin{.submitters = {{match[2].matched ? match[2] : match[1], match[1]}}, .name = match[3]};
  });
}

// Only the number counts, and what is before it must have no underscore. The default team has no number, and gets no
// file.
std::string moodle_feedback(const std::string& upload, const std::string& id) {
  static const std::regex pattern(R"(^(.*?)_(\d+)_assignsubmission_)");
  std::smatch match;
  const bool is_numbered = std::regex_search(upload, match, pattern);
  if (!is_numbered && !is_digits(id)) return {};
  const std::string name =
      is_numbered && !match.str(1).starts_with('.') ? replace_all(match.str(1), "_", " ") : "Participant";
  return fmt::format("{}_{}_assignsubmission_file_/feedback.html", name, is_numbered ? match.str(2) : id);
}

// A status is several remarks joined by " - ". The first is the state of the work.
std::string state_in(const std::string& status) { return normalised(status.substr(0, status.find(" - "))); }

// The remark that says by how much work is late or overdue: in any language, the one with a number but no date.
std::string lateness_in(const std::string& status) {
  const std::string remarks = replace_all(status.substr(std::min(status.find(" - "), status.size())), " - ", "\n");
  for (const std::string_view part : lines_of(remarks)) {
    if (std::ranges::any_of(part, is_digit) && !has_year(std::string(part))) return std::string(part);
  }
  return {};
}

// Moodle gives the two largest units, as in "1 day 2 hours late". Seconds alone lie within the deadline's own minute.
std::pair<std::int64_t, std::int64_t> days_in(const std::string& lateness) {
  const Strings words = words_of(lateness);
  if (words.empty()) return {0, 0};
  if (words.size() < 3 || words.back() != "late" || words[1].starts_with("year")) return {1, INT64_MAX};
  if (!words[1].starts_with("day")) return {words[1].starts_with("sec") ? 0 : 1, 1};
  const std::int64_t days = parse_number<std::int32_t>(words[0]).value_or(1);
  return {days, days + 1};
}

bool says_no(const std::string& cell) {
  static const Strings words = words_of(
      "no nein non não nee nej nei nie ne nem nu ei hayır нет ні не όχι לא لا خیر "
      "否 いいえ 아니오 아니요 không tidak ไม่ ไม่ใช่ नहीं");
  return std::ranges::count(words, case_folded(cell), [](const std::string& word) { return case_folded(word); }) > 0;
}

class WorksheetReader {
 public:
  WorksheetReader(const Table& table, const MoodleColumns& columns, const RosterClues& clues)
      : table_(table), columns_(columns), dates_(date_samples(), clues.locale) {
    for (const CsvRow& row : table.rows) {
      if (has_attempt(row) && !says_unfinished(row)) ++states_[state_in(row.cell(columns.status))];
      has_deadline_ |= !lateness_in(row.cell(columns.status)).empty() || row.cell(columns.due).size() > 1;
    }
    class_due_ = class_due(clues);
  }

  [[nodiscard]] RecordedAttempt read(const CsvRow& row) const {
    const std::string status = row.cell(columns_.status);
    RecordedAttempt recorded{.exists = has_attempt(row), .marked_late = contains(lower(status), " late")};
    if (is_draft(row)) recorded.draft_status = state_in(status);
    if (has_deadline_ && recorded.exists && columns_.status) recorded.days_late = days_in(lateness_in(status));
    recorded.graded = time_of_grade(row);
    try {
      if (recorded.exists) recorded.time = dates_.read(row.cell(columns_.submitted));
      if (const std::string due = row.cell(columns_.due); due.size() > 1 && due != class_due_)
        recorded.own_due = dates_.read(due);
      if (!has_year(status)) return recorded;
      recorded.is_extension = true;
      recorded.own_due = dates_.find_in(status);
      if (!recorded.own_due) recorded.unreadable = fmt::format(R"(the date in "{}" cannot be read)", status);
    } catch (const InputError& error) {
      recorded.unreadable = error.what();
    }
    return recorded;
  }

 private:
  [[nodiscard]] bool has_attempt(const CsvRow& row) const { return row.cell(columns_.submitted).size() > 1; }

  [[nodiscard]] std::optional<Timestamp> time_of_grade(const CsvRow& row) const {
    try {
      return row.cell(columns_.graded).size() > 1 ? std::optional(dates_.read(row.cell(columns_.graded)))
                                                  : std::nullopt;
    } catch (const InputError&) {
      return std::nullopt;  // Then the grade is not lowered without a question.
    }
  }

  [[nodiscard]] Strings date_samples() const {
    Strings samples;
    for (const CsvRow& row : table_.rows) {
      for (const std::optional<Column> column : {columns_.submitted, columns_.graded, columns_.due}) {
        if (row.cell(column).size() > 1) samples.push_back(row.cell(column));
      }
    }
    return samples;
  }

  // "Draft (not submitted)" has its brackets in other languages too.
  [[nodiscard]] bool says_unfinished(const CsvRow& row) const {
    const std::string state = lower(state_in(row.cell(columns_.status)));
    return state.ends_with(')') || state.starts_with("draft") || state.starts_with("reopened");
  }

  // Work that was handed in has one state, whatever it is called, and most work was handed in.
  [[nodiscard]] bool is_draft(const CsvRow& row) const {
    const std::string state = state_in(row.cell(columns_.status));
    if (says_unfinished(row)) return true;
    if (!has_attempt(row) || lower(state).starts_with("submitted")) return false;
    return std::ranges::any_of(
        states_, [&](const auto& other) { return other.first != state && other.second >= states_.at(state); });
  }

  [[nodiscard]] bool is_same_time(const std::string& text, const Timestamp& other) const {
    try {
      const Timestamp time = dates_.read(text);
      return time.clock + time.span == other.clock + other.span;
    } catch (const InputError&) {
      return false;  // `read` reports it, for each student who has it.
    }
  }

  // The deadline that is nobody's own: the one that the assignment states, or else that of most of the class.
  [[nodiscard]] std::string class_due(const RosterClues& clues) const {
    std::map<std::string, std::size_t> counts;
    for (const CsvRow& row : table_.rows) ++counts[row.cell(columns_.due)];
    std::string commonest;
    for (const auto& [text, count] : counts) {
      if (clues.due && is_same_time(text, *clues.due)) return text;
      if (count > 1 && count * 2 > table_.rows.size()) commonest = text;
    }
    return commonest;
  }

  const Table& table_;
  const MoodleColumns& columns_;
  DateReader dates_;
  std::map<std::string, std::size_t> states_;
  std::string class_due_;
  bool has_deadline_ = false;
};

std::optional<Roster> moodle_roster(const Table& table, const RosterClues& clues) {
  const std::optional<MoodleColumns> found = MoodleColumns::find(table, clues);
  if (!found) return std::nullopt;
  const auto copied = [&](Column column) { return RosterColumns::Uploaded{table.header.cell(column), column}; };
  const std::string most = table.rows.front().cell(found->most);
  const bool has_scale = !most.empty() && (contains(most, "\n") || !number_in(most));
  RosterColumns columns{.ids = {found->identifier},
                        .group = found->team,
                        .grade = found->grade,
                        .grade_heading = table.header.cell(found->grade)};
  append(columns.ids, found->logins);
  if (found->name) columns.names = {*found->name};
  if (found->grade && !has_scale) columns.before_grade = {copied(found->identifier)};
  if (found->grade && !has_scale && found->name) columns.before_grade.push_back(copied(*found->name));
  if (found->graded) columns.after_grade = {copied(*found->graded)};

  // The comments are the column after that one, if the assignment takes any.
  const bool has_comments = found->graded && *found->graded + 1 < table.header.cells.size();
  if (clues.comments && has_comments) {
    columns.comment = columns.after_grade.size();
    columns.after_grade.push_back(copied(table.column({"feedback comments"}).value_or(*found->graded + 1)));
  }
  Roster roster = roster_from(table, Platform::moodle, columns);
  roster.anonymous_name = participant_in(table.rows.front().cell(found->identifier)).first;
  if (!has_scale) roster.most_points = number_in(most);
  if (columns.before_grade.empty()) {
    roster.notices.push_back(
        fmt::format("there is no upload.csv, as {}",
                    has_scale ? "the assignment is graded on a scale, which takes no points; choose each student's "
                                "label from grades.csv, or grade it in points in Moodle"
                              : R"(the worksheet's grade column cannot be told; name its heading in "column")"));
  }
  const WorksheetReader reader(table, *found, clues);
  for (std::size_t i = 0; i < table.rows.size(); ++i) {
    roster.entries[i].id = participant_in(roster.entries[i].id).second;
    roster.entries[i].is_locked = says_no(table.rows[i].cell(found->changeable));
    if (found->submitted || found->status) roster.entries[i].recorded = reader.read(table.rows[i]);
  }
  return roster;
}

}  // namespace

std::string folded_as_in_moodle(std::string_view team) {
  return folded(replace_all(replace_all(replace_all(team, "&", "amp"), "<", "lt"), ">", "gt"));
}

const PlatformFormat& moodle_format() {
  static constexpr PlatformFormat format{Platform::moodle, "Moodle",      true,
                                         moodle_names,     moodle_roster, moodle_feedback};
  return format;
}

}  // namespace judge
