#include "classroom/roster.h"

#include <map>

#include "base/encoding.h"
#include "base/error.h"
#include "base/unicode.h"

namespace judge {
namespace {

const Strings id_headings{
    "id",       "student id", "sid",   "student number", "id number", "orgdefinedid", "github username",
    "username", "login",      "email", "email address",  "student"};
const Strings alias_headings{"sis user id", "sis login id", "roster identifier", "student repository name"};
const Strings name_headings{"name", "full name", "student name", "student"};

// "Participant 7001", in any language.
std::string participant_number(const std::string& cell) {
  const std::size_t digits = cell.find_last_not_of("0123456789") + 1;
  return digits > 1 ? cell.substr(digits) : "";
}

// Moodle's worksheet is known by its shape, as its headings are in the teacher's language.
bool is_moodle_worksheet(const Roster& roster, const std::vector<CsvRow>& rows, std::size_t header) {
  const auto bracketed = std::ranges::count_if(
      roster.header.cells, [](const std::string& cell) { return normalised(trim(cell)).ends_with(')'); });
  const bool headed = roster.column({"identifier"})
                          ? bracketed > 0
                          : bracketed > 1 && roster.column({"status", "statut", "estado", "stato"});
  return headed &&
         (header + 1 == rows.size() || !participant_number(rows[header + 1].cell(roster.identifier_column())).empty());
}

std::optional<Platform> platform_of(const Roster& roster, const std::vector<CsvRow>& rows, std::size_t header) {
  const auto headed = [&](std::string_view part) {
    return std::ranges::any_of(roster.header.cells,
                               [&](const std::string& cell) { return contains(lower(cell), part); });
  };
  if (roster.header.cells.size() < 2 && !roster.column({"id"})) return std::nullopt;
  if (roster.column({"student", "last name"}) && roster.column({"id"}) && roster.column({"section"}))
    return Platform::canvas;
  if (is_moodle_worksheet(roster, rows, header)) return Platform::moodle;
  if (roster.column({"orgdefinedid", "end-of-line indicator"})) return Platform::brightspace;
  if (roster.column({"username"}) && (headed("] |") || roster.column({"last access", "availability"})))
    return Platform::blackboard;
  return roster.column(id_headings) ? std::optional(Platform::plain) : std::nullopt;
}

// The header may follow title rows, and the separator is the one under which there is a header.
std::vector<CsvRow> find_header(Roster& roster) {
  constexpr std::size_t most_title_rows = 20;
  const std::string raw = read_file(roster.file, mebibytes(64));
  if (raw.starts_with("PK\x03\x04") || raw.starts_with("\xd0\xcf\x11\xe0"))
    throw InputError("{}: this is a spreadsheet's own format; save it as CSV", roster.file.string());
  const std::string text = decode_text(raw);
  std::string fault =
      roster.file.string() +
      R"(: no header row is recognised; use the platform's gradebook export as it came, or the columns "id" and "name")";
  std::vector<CsvRow> best;
  Roster candidate = roster;
  for (const char separator : {',', ';', '\t', '|'}) {
    try {
      std::vector<CsvRow> rows = parse_csv(text, separator, roster.file);
      for (std::size_t i = 0; i < std::min(rows.size(), most_title_rows); ++i) {
        candidate.header = rows[i];
        const std::optional<Platform> platform = platform_of(candidate, rows, i);
        if (!platform || rows[i].cells.size() <= roster.header.cells.size()) continue;
        std::tie(roster.header, roster.platform) = std::pair(rows[i], *platform);
        best.assign(rows.begin() + static_cast<std::ptrdiff_t>(i) + 1, rows.end());
        break;
      }
    } catch (const InputError& error) {
      fault = error.what();
    }
  }
  if (roster.header.cells.empty()) throw InputError(fault);
  return best;
}

std::string bare_id(std::string id) {
  if (id.starts_with("=\"") && id.ends_with('"'))
    id = id.substr(2, id.size() - 3);  // How people keep leading zeros in Excel.
  if (id.ends_with(".0") && id.find_first_not_of("0123456789") == id.size() - 2)
    id.resize(id.size() - 2);  // It has been through a float.
  return id.starts_with('#') || id.starts_with('\'') ? id.substr(1) : id;
}

class EntryReader {
 public:
  explicit EntryReader(const Roster& roster)
      : roster_(roster), moodle_(roster.platform == Platform::moodle), name_(roster.column(name_headings)) {
    Strings headings = id_headings;
    if (roster.platform == Platform::blackboard) headings.insert(headings.begin(), "username");
    append(headings, alias_headings);
    for (const std::string& heading : headings) {
      const auto column = roster.column({heading});
      if (column && (column != name_ || ids_.empty()) && !(moodle_ && column == roster.identifier_column()))
        ids_.push_back(*column);
    }
    for (std::size_t i = 0; moodle_ && !submitted_ && i < roster.header.cells.size(); ++i) {
      if (roster.heading(i).ends_with(')')) submitted_ = i;
    }
    if (moodle_ && !name_ && status_ != 1U) name_ = 1;
  }

  [[nodiscard]] RosterEntry read(const CsvRow& row) const {
    RosterEntry entry{
        .name = row.cell(name_), .group = row.cell(group_), .submitted = row.cell(submitted_), .row = row};
    if (entry.name.empty()) entry.name = trim(row.cell(first_) + " " + row.cell(last_));
    if (moodle_) entry.id = participant_number(row.cell(roster_.identifier_column()));
    for (const std::size_t column : ids_) {
      const std::string id = bare_id(row.cell(column));
      if (contains(lower(id), "e+") && parse_number<double>(replace_all(id, ",", ".")))
        fail(
            row,
            fmt::format(
                R"(a spreadsheet has turned an id into "{}"; export the roster again, and do not save it from the spreadsheet)",
                id));
      if (!id.empty()) (entry.id.empty() ? entry.id : entry.aliases.emplace_back()) = id;
    }
    if (entry.id.empty()) fail(row, "this row has no id; fill it in or remove the row");
    if (row.cells.size() > roster_.header.cells.size() && !row.cell(roster_.header.cells.size()).empty())
      fail(row, "this row has more cells than the header; put quotes around a name that holds the separator");
    entry.marked_late = moodle_ && contains(lower(row.cell(status_)), " late");
    return entry;
  }

  [[noreturn]] void fail(const CsvRow& row, const std::string& what) const {
    throw InputError("{}:{}: {}", roster_.file.string(), row.line, what);
  }

 private:
  const Roster& roster_;
  bool moodle_;
  std::optional<std::size_t> name_;
  std::vector<std::size_t> ids_;
  std::optional<std::size_t> submitted_ = roster_.column({"last modified (submission)"});
  std::optional<std::size_t> first_ = roster_.column({"first name", "given name"});
  std::optional<std::size_t> last_ = roster_.column({"last name", "surname", "family name"});
  std::optional<std::size_t> group_ =
      roster_.column({"group", "group name", "team", "gruppe", "groupe", "grupo", "groep"});
  std::optional<std::size_t> status_ = roster_.column({"status", "statut", "estado", "stato"});
};

}  // namespace

std::string_view name_of(Platform platform) {
  return std::array{"plain folders", "Canvas", "Moodle", "Blackboard", "Brightspace", "Gradescope"}.at(
      static_cast<std::size_t>(platform));
}

std::optional<std::size_t> Roster::column(const Strings& headings) const {
  for (const std::string& heading : headings) {
    const auto found = std::ranges::find(header.cells, folded(heading), folded);
    if (found != header.cells.end()) return found - header.cells.begin();
  }
  return std::nullopt;
}

Roster Roster::load(const fs::path& file) {
  Roster roster{.file = file};
  const std::vector<CsvRow> rows = find_header(roster);
  const EntryReader reader(roster);
  const std::optional<std::size_t> canvas_id = roster.column({"id"});
  std::map<std::string, int> lines;
  for (const CsvRow& row : rows) {
    if (roster.platform == Platform::canvas && roster.entries.empty() && row.cell(canvas_id).empty()) {
      const bool has_maximums = contains(folded(join(row.cells, "")), "pointspossible");
      if (has_maximums) roster.points_possible = row;
      if (has_maximums || row.cell(roster.column({"student", "last name"})).empty()) continue;
    }
    RosterEntry entry = reader.read(row);
    if (const auto [earlier, is_new] = lines.emplace(lower(entry.id), row.line); !is_new) {
      reader.fail(row, fmt::format(R"(the id "{}" is on line {} too; keep one row for each student)", entry.id,
                                   earlier->second));
    }
    roster.entries.push_back(std::move(entry));
  }
  if (roster.entries.empty())
    reader.fail(roster.header, "there are no students below this header; export the roster again");
  return roster;
}

}  // namespace judge
