#include "intake/student_matcher.h"

#include <fmt/core.h>

#include "base/text/unicode.h"

namespace judge {
namespace {

using Doubt = StudentMatcher::Match::Doubt;
using Students = std::vector<Student>;
using Index = std::map<std::string, Students>;

constexpr std::size_t most_proposed = 5;
constexpr std::size_t most_name_words = 12;

// Spreadsheets drop leading zeros, so a number is also filed without them.
Strings id_keys(const std::string& id) {
  if (!is_digits(id)) return {case_folded(id)};
  return {id, "number " + id.substr(std::min(id.find_first_not_of('0'), id.size()))};
}

// A file's name may have "_" for a space.
Strings name_words(const std::string& name) {
  return words_of(replace_all(replace_all(case_folded(name), ",", " "), "_", " "));
}

// "Doe, Jane" is "doe jane" and "jane doe".
Strings name_turns(const std::string& name) {
  Strings words = name_words(name);
  Strings turns;
  for (std::size_t turn = 0; turn < std::min(words.size(), most_name_words); ++turn) {
    turns.push_back(join(words, " "));
    std::rotate(words.begin(), words.begin() + 1, words.end());
  }
  return turns;
}

Strings bare_words(const std::string& text) {
  std::string spaced = case_folded(text.substr(0, text.find('@')));
  for (char& c : spaced) c = is_letter(c) || is_digit(c) || !is_ascii({&c, 1}) ? c : ' ';
  return words_of(spaced);
}

void file_under(Index& index, const Strings& keys, Student student) {
  for (const std::string& key : keys) {
    if (!key.empty() && (index[key].empty() || index[key].back() != student)) index[key].push_back(student);
  }
}

Students look_up(const Index& index, const std::string& key) {
  const auto found = index.find(key);
  return found == index.end() ? Students{} : found->second;
}

Students united(Students one, const Students& other) {
  append(one, other);
  std::ranges::sort(one);
  one.erase(std::unique(one.begin(), one.end()), one.end());
  return one;
}

}  // namespace

StudentMatcher::StudentMatcher(const Roster* roster, Platform platform, const std::vector<const Submitter*>& submitters)
    : roster_(roster), platform_(platform) {
  for (const Submitter* submitter : submitters) ids_by_name_[folded(submitter->name)].insert(submitter->id);
  if (roster == nullptr) return;
  for (const RosterEntry& entry : roster->entries) {
    const Student student = people_.size();
    people_.push_back({entry.id, entry.name, &entry});
    file_under(ids_, id_keys(entry.id), student);
    for (const std::string& alias : entry.aliases) file_under(aliases_, id_keys(alias), student);
    file_under(names_, name_turns(entry.name), student);
    file_under(groups_, {case_folded(entry.group), folded(entry.group).empty() ? "" : " " + folded(entry.group)},
               student);
    if (platform == Platform::moodle && !folded_as_in_moodle(entry.group).empty())
      file_under(groups_, {" " + folded_as_in_moodle(entry.group)}, student);
    Strings labels = name_turns(entry.name);
    labels.push_back(entry.id);
    append(labels, entry.aliases);
    for (const std::string& label : labels) {
      file_under(run_together_, {folded(label.substr(0, label.find('@')))}, student);
      file_under(words_, bare_words(label), student);
    }
  }
}

StudentMatcher::Students StudentMatcher::with_id(const std::string& id) const {
  for (const std::string& key : id_keys(id)) {
    if (Students found = united(look_up(ids_, key), look_up(aliases_, key)); !found.empty()) return found;
  }
  return {};
}

// Those who have the name but for its punctuation, or else the most of its words.
StudentMatcher::Students StudentMatcher::like(const std::string& name) const {
  if (Students same = look_up(run_together_, folded(name)); !same.empty()) return same;
  std::map<Student, std::size_t> shared;
  for (const std::string& word : bare_words(name)) {
    if (word.size() == 1) continue;
    for (const Student student : look_up(words_, word)) ++shared[student];
  }
  Students best;
  std::size_t most = 0;
  for (const auto& [student, count] : shared) {
    if (count > most) best.clear();
    if (count >= most) best.push_back(student);
    most = std::max(most, count);
  }
  return best.size() <= most_proposed ? best : Students{};
}

// For a name that only has to bear a number out. Canvas drops its punctuation, and Moodle may put a team's before it.
bool StudentMatcher::is_name_of(const std::string& name, Student student) const {
  const Strings turns = name_turns(people_[student].name);
  return turns.empty() || std::ranges::any_of(turns, [&](const std::string& turn) {
           return platform_ == Platform::moodle ? contains(folded(name), folded(turn)) : folded(name) == folded(turn);
         });
}

StudentMatcher::Match StudentMatcher::identify(const Submitter& submitter) {
  if (submitter.is_anonymous) return stranger(submitter, Doubt::anonymous, {}, "an anonymous id");
  if (roster_ == nullptr)
    return stranger(submitter, Doubt::none, {}, fmt::format(R"(the download's id "{}")", submitter.id));
  const bool numbered = format_of(platform_).has_own_numbers;
  // A team's number may equal a student's, so there its name is asked first.
  std::optional<Match> match = numbered ? by_group(submitter.name) : std::nullopt;
  if (!match) match = by_id_or_login(submitter);
  if (!match && numbered) match = by_own_number(submitter);
  if (!match && !numbered) match = by_group(submitter.id);
  return match ? std::move(*match) : by_name(submitter);
}

std::optional<StudentMatcher::Match> StudentMatcher::by_group(const std::string& name) const {
  Students members = look_up(groups_, case_folded(name));
  if (members.empty()) members = look_up(groups_, " " + folded(name));
  if (members.empty() || !look_up(run_together_, folded(name)).empty()) return std::nullopt;
  const std::string& group = people_[members.front()].entry->group;
  if (std::ranges::any_of(
          members, [&](Student member) { return case_folded(people_[member].entry->group) != case_folded(group); }))
    return std::nullopt;
  return Match{members, fmt::format(R"(the roster's group "{}")", group)};
}

std::optional<StudentMatcher::Match> StudentMatcher::by_id_or_login(const Submitter& submitter) {
  Strings ids = submitter.logins;
  if (!format_of(platform_).has_own_numbers) ids.insert(ids.begin(), submitter.id);
  // Some Brightspace sites put the user name before the name, with only a space between.
  const std::size_t space = platform_ == Platform::brightspace ? submitter.name.find(' ') : std::string::npos;
  if (const Students first = space == std::string::npos ? Students{} : with_id(submitter.name.substr(0, space));
      first.size() == 1 && is_name_of(submitter.name.substr(space), first.front()))
    ids.push_back(submitter.name.substr(0, space));

  Students found;
  std::string evidence;
  for (const std::string& id : ids) {
    // On the platform's own export, its user name is the id, whoever has the same as an alias.
    const Students own = roster_->platform == platform_ && platform_ == Platform::blackboard
                             ? look_up(ids_, id_keys(id).front())
                             : Students{};
    const Students more = own.empty() ? with_id(id) : own;
    if (evidence.empty() && !more.empty())
      evidence = fmt::format(R"("{}" is their id, login or address on the roster)", id);
    found = united(found, more);
  }
  if (found.empty()) return std::nullopt;
  const std::string& group = people_[found.front()].entry->group;
  const auto is_in_group = [&](Student student) { return !group.empty() && people_[student].entry->group == group; };
  const bool shares_repository = platform_ == Platform::plain && look_up(ids_, id_keys(submitter.id).front()).empty() &&
                                 std::ranges::all_of(found, is_in_group);
  if (found.size() == 1 || shares_repository) return Match{found, evidence};
  return stranger(submitter, Doubt::unknown, found, "its ids belong to several students");
}

// Such a number means something only on the platform's own export, or beside the same name.
std::optional<StudentMatcher::Match> StudentMatcher::by_own_number(const Submitter& submitter) {
  const bool is_own_export = roster_->platform == platform_ && platform_ != Platform::brightspace;
  if (!is_own_export && roster_->platform != Platform::plain) return std::nullopt;
  Students found = look_up(ids_, id_keys(submitter.id).front());
  if (found.empty()) found = look_up(ids_, id_keys(submitter.id).back());
  const Students namesakes = look_up(run_together_, folded(submitter.name));
  const std::string evidence = fmt::format("{}'s id {}", name_of(platform_), submitter.id);
  if (found.size() != 1) {
    if (!is_own_export) return std::nullopt;
    const Doubt doubt = platform_ == Platform::canvas ? Doubt::not_enrolled : Doubt::unknown;
    return stranger(submitter, doubt, doubt == Doubt::unknown ? namesakes : Students{},
                    evidence + ", which is not on the roster");
  }
  const bool is_label = platform_ == Platform::moodle && namesakes.empty() &&
                        (folded(submitter.name) == folded(roster_->anonymous_name) || submitter.name == "Participant" ||
                         ids_by_name_[folded(submitter.name)].size() > 1);
  if (is_label || is_name_of(submitter.name, found.front())) return Match{found, evidence};
  if (is_own_export && platform_ == Platform::canvas) return Match{found, evidence, Doubt::may_be_group};
  if (!is_own_export && !namesakes.empty()) return std::nullopt;
  if (platform_ == Platform::moodle && roster_->has_groups())
    return stranger(submitter, Doubt::unknown, namesakes, "it is a team's, and the roster has no team of that name");
  return stranger(submitter, Doubt::unknown, united(found, namesakes),
                  evidence + " is that of a student with another name");
}

StudentMatcher::Match StudentMatcher::by_name(const Submitter& submitter) {
  const std::string& name = submitter.name.empty() ? submitter.id : submitter.name;
  // Where the roster has the same kind of id as the download, a name that matches under another id is someone else.
  if (roster_->platform == platform_ && platform_ == Platform::blackboard)
    return stranger(submitter, submitter.is_one_person ? Doubt::not_enrolled : Doubt::unknown, {},
                    "a user name that is not on the roster");
  // Canvas drops every name's punctuation, so there that is the whole name.
  const Students namesakes = platform_ == Platform::canvas ? look_up(run_together_, folded(name))
                                                           : look_up(names_, join(name_words(name), " "));
  const bool is_unique = namesakes.size() == 1 && (submitter.name.empty() || ids_by_name_[folded(name)].size() == 1);
  if (is_unique && is_name_of(name, namesakes.front()) && !people_[namesakes.front()].name.empty())
    return {namesakes, fmt::format(R"("{}" is their whole name, and nobody else's)", name)};
  return stranger(submitter, Doubt::unknown, namesakes.empty() ? like(name) : namesakes,
                  "no id or whole name fits one student alone");
}

StudentMatcher::Match StudentMatcher::stranger(const Submitter& submitter, Doubt doubt, Students proposed,
                                               std::string evidence) {
  return {{add(submitter)}, std::move(evidence), doubt, std::move(proposed)};
}

Student StudentMatcher::add(const Submitter& submitter) {
  std::string id = submitter.id;
  if (!with_id(id).empty())
    id = submitter.name.empty() ? id + " (not on the roster)" : submitter.name + " (" + id + ")";
  const auto [known, is_new] = added_by_id_.emplace(id, people_.size());
  if (!is_new) return known->second;
  people_.push_back({id, submitter.name});
  file_under(added_, id_keys(id), known->second);
  for (const std::string& login : submitter.logins) file_under(added_, id_keys(login), known->second);
  return known->second;
}

std::optional<Student> StudentMatcher::find(const std::string& id) const {
  if (const auto exact = added_by_id_.find(id); exact != added_by_id_.end()) return exact->second;
  for (const std::string& key : id_keys(id)) {
    for (const Index* index : {&ids_, &aliases_, &added_}) {
      if (const Students found = look_up(*index, key); !found.empty())
        return found.size() == 1 ? std::optional(found.front()) : std::nullopt;
    }
  }
  return std::nullopt;
}

}  // namespace judge
