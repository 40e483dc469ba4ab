// Blackboard. The download is flat: TITLE_USERNAME_attempt_TIME_FILE, with a receipt for each attempt. The export's
// grade columns are headed "Title [Total Pts: 100 Score] |id".

#include "base/text/encoding.h"
#include "base/text/unicode.h"
#include "lms/platform.h"

namespace judge {
namespace {

// The first "_attempt_" is the platform's. A later one is part of a name that the student chose.
std::optional<Origin> blackboard_origin(const std::string& top) {
  static const std::regex pattern(R"((.+?)_attempt_(\d{4}-\d\d-\d\d)-(\d\d)-(\d\d)-(\d\d)(?:_(.+)|\.txt))");
  std::smatch match;
  if (!contains(top, "_attempt_") || !std::regex_match(top, match, pattern) || !contains(match.str(1), "_"))
    return std::nullopt;
  return Origin{.submitters = {{match[1]}},
                .name = match[6],
                .time = match.format("$2 $3:$4:$5"),
                .is_record = !match[6].matched};
}

// Each line is "Label: value", with the labels in the teacher's language.
struct Receipts {
  std::map<std::string, Submitter> submitters;  // By TITLE_USERNAME.
  std::map<std::string, std::string> original_names;
  std::string title;

  void read(const std::string& prefix, const fs::path& path) {
    const std::string text = decode_text(Fd::for_reading(path).head(kibibytes(256)));
    std::string previous;
    for (const std::string_view line : lines_of(text)) {
      const std::string value(trim(line.substr(line.find(':') + 1)));
      const std::size_t bracket = value.rfind(" (");
      // Only the first line says who: the later ones may be the student's own comment.
      if (line.data() == text.data() && bracket != std::string::npos) {
        const std::string user = value.substr(bracket + 2, value.size() - bracket - 3);
        if (prefix.ends_with("_" + user)) {
          submitters[prefix] = {.id = user, .name = value.substr(0, bracket), .is_one_person = true};
          title = prefix.substr(0, prefix.size() - user.size());
        }
      }
      const fs::path original = fs::path(std::exchange(previous, value)).filename();
      if (value.starts_with(prefix + "_attempt_") && original.has_extension()) original_names[value] = original;
    }
  }
};

// Titles and user names may both hold "_". The title is the shared start that leaves the most names on the roster.
std::string blackboard_title(const std::set<std::string>& prefixes, const Listing& listing) {
  std::string best;
  std::ptrdiff_t most = 0;
  for (const std::string& title : shared_prefixes(prefixes, "_")) {
    const std::ptrdiff_t known = std::ranges::count_if(
        prefixes, [&](const std::string& prefix) { return listing.roster_mentions(prefix.substr(title.size())); });
    if (best.empty() || (known > 0 && known >= most)) std::tie(best, most) = std::pair(title, known);
  }
  return best;
}

Origins blackboard_names(const Listing& listing) {
  Origins origins = by_top_name(listing, blackboard_origin);
  Receipts receipts;
  std::set<std::string> prefixes;
  for (std::size_t i = 0; i < origins.size(); ++i) {
    if (!origins[i]) continue;
    const std::string& prefix = *prefixes.insert(origins[i]->submitters.front().id).first;
    if (origins[i]->is_record && !listing.files[i].path.empty()) receipts.read(prefix, listing.files[i].path);
  }
  const std::string title = receipts.title.empty() ? blackboard_title(prefixes, listing) : receipts.title;
  for (std::size_t i = 0; i < origins.size(); ++i) {
    if (!origins[i]) continue;
    Submitter& who = origins[i]->submitters.front();
    who = receipts.submitters.contains(who.id) ? receipts.submitters[who.id]
                                               : Submitter{who.id.substr(who.id.starts_with(title) ? title.size() : 0)};
    if (const auto original = receipts.original_names.find(listing.files[i].name);
        original != receipts.original_names.end())
      origins[i]->name = original->second;
  }
  return origins;
}

std::optional<Roster> blackboard_roster(const Table& table, const RosterClues& clues) {
  std::map<Column, std::string> titles;
  for (Column column = 0; column < table.header.cells.size(); ++column) {
    const std::string heading = table.heading(column);
    const std::size_t bar = heading.rfind('|');
    if (bar != std::string::npos && is_digits(heading.substr(bar + 1)))
      titles[column] = trim(heading.substr(0, std::min(bar, heading.rfind('['))));
  }
  std::optional<Column> user = table.column({"username"});
  if (titles.empty() && !(user && table.column({"last access", "availability"}))) return std::nullopt;

  RosterColumns columns{.grade = grade_column(table, titles, clues)};
  if (user) {
    columns.names = columns_headed(table, {"first name", "last name"});
    columns.ids = columns_headed(table, {"username", "student id", "email"});
    for (const char* heading : {"Last Name", "First Name", "Username"}) {
      if (const auto column = table.column({heading})) columns.before_grade.push_back({heading, column});
    }
  } else {
    // Last name, first name, user name, student id.
    constexpr Column usual = 2;
    const Column first_grade = titles.begin()->first;
    const auto is_shared = [&](const std::string& cell) { return clues.ids.contains(folded(cell)); };
    const bool is_as_usual =
        first_grade > usual && (clues.platform != Platform::blackboard || table.count(usual, is_shared) > 0);
    user = is_as_usual ? usual : table.sharing_most(clues.ids).value_or(std::min(usual, first_grade - 1));
    if (*user >= first_grade) return std::nullopt;
    columns.ids = {*user};
    if (*user == usual) columns.names = {1, 0};
    if (*user == usual && usual + 1 < first_grade) columns.ids.push_back(usual + 1);
    for (Column column = 0; column <= *user; ++column)
      columns.before_grade.push_back({table.header.cell(column), column});
  }
  columns.group = table.column({"group", "group name", "team"});
  columns.grade_heading = columns.grade ? table.header.cell(columns.grade) : clues.column;
  if (clues.comments) {
    columns.comment = 2;
    columns.after_grade = {{"Grading Notes", table.column({"grading notes"})},
                           {"Notes Format", table.column({"notes format"}), "SMART_TEXT"},
                           {"Feedback to Learner", table.column({"feedback to learner"})},
                           {"Feedback Format", std::nullopt, "HTML"}};
  }
  Roster roster = roster_from(table, Platform::blackboard, columns);
  roster.upload.quote_all = true;
  const std::string heading = normalised(columns.grade_heading);
  if (const std::size_t digit = heading.find_first_of("0123456789|", heading.rfind('[')); digit != std::string::npos)
    roster.most_points = number_in(heading.substr(digit));
  return roster;
}

}  // namespace

const PlatformFormat& blackboard_format() {
  static constexpr PlatformFormat format{Platform::blackboard, "Blackboard", false, blackboard_names,
                                         blackboard_roster};
  return format;
}

}  // namespace judge
