#include "course/rubric.h"

#include "judging/result_json.h"

namespace judge {
namespace {

constexpr std::string_view in_file_mark = "file:";
constexpr std::string_view added_mark = "added:";

}  // namespace

std::string added_entry_key(std::string_view token) {
  return token.starts_with(added_mark) ? std::string(token) : std::string(added_mark) + digest_of(token).substr(0, 16);
}

Rubric::Rubric(Database& database, const std::string& assignment, const MarkedItem& item) : item_(item) {
  for (const RubricEntry& entry : item.rubric) entries.push_back({entry, std::string(in_file_mark) + entry.text, true});
  for (const Change& change : changes_of_kind(database, assignment, Change::Kind::rubric_entry)) {
    if (!change.target.starts_with(target_for(""))) continue;
    const Entry entry{{change.comment, parse_number<double>(change.value).value_or(0)},
                      change.target.substr(item.name.size() + 1)};
    auto known = std::ranges::find(entries, entry.key, &Entry::key);
    if (known == entries.end()) known = entries.insert(known, entry);
    *known = entry;
    if (change.value.empty()) entries.erase(known);
  }
}

// An entry of the file is known by its text. If that has gone, and all the others are where they were, the text in its
// place is its new wording.
std::optional<std::size_t> Rubric::place_of(const std::string& key, const std::string& texts_then) const {
  if (const auto same = std::ranges::find(entries, key, &Entry::key); same != entries.end())
    return same - entries.begin();
  if (!key.starts_with(in_file_mark)) return std::nullopt;
  const Strings before = Json::parse(texts_then).get<Strings>();
  const auto place =
      static_cast<std::size_t>(std::ranges::find(before, key.substr(in_file_mark.size())) - before.begin());
  for (std::size_t other = 0; other < before.size(); ++other) {
    if (other >= item_.rubric.size() || (other != place && before[other] != item_.rubric[other].text))
      return std::nullopt;
  }
  return place < before.size() ? std::optional(place) : std::nullopt;
}

Rubric::Ticks Rubric::ticks_in(const StandingChanges& standing) const {
  Ticks ticks;
  for (const auto& [name, change] : standing) {
    if (change.kind != Change::Kind::tick || !change.target.starts_with(target_for(""))) continue;
    const std::string key = change.target.substr(item_.name.size() + 1);
    ticks.seen_submission = std::max(ticks.seen_submission, change.seen_submission);
    ticks.is_finished |= key.empty();
    const std::optional<std::size_t> place = place_of(key, change.value);
    if (place) ticks.targets[*place].push_back(change.target);
    if (!place && key.starts_with(in_file_mark)) ticks.lost.push_back(change.target);
  }
  return ticks;
}

double Rubric::start() const {
  const auto first = std::span(entries).first(std::min(entries.size(), std::max<std::size_t>(item_.rubric.size(), 1)));
  const bool adds = std::ranges::any_of(first, [](const Entry& entry) { return entry.points > 0; }) &&
                    std::ranges::none_of(first, [](const Entry& entry) { return entry.points < 0; });
  return adds ? 0 : item_.points;
}

double Rubric::points_for(const Ticks& ticks) const {
  double sum = start();
  for (const auto& [place, targets] : ticks.targets) sum += entries[place].points;
  return std::clamp(sum, 0.0, item_.points);
}

std::string Rubric::comment_for(const Ticks& ticks) const {
  Strings lines;
  for (const auto& [place, targets] : ticks.targets)
    lines.push_back(fmt::format("{} ({}{})", entries[place].text, entries[place].points > 0 ? "+" : "",
                                decimal(entries[place].points)));
  return join(lines, "\n");
}

Change Rubric::tick(const std::string& key) const {
  Strings texts;
  for (const RubricEntry& entry : item_.rubric) texts.push_back(entry.text);
  return {.kind = Change::Kind::tick, .target = target_for(key), .value = dump(texts)};
}

}  // namespace judge
