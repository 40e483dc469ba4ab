#include "web/marking.h"

#include "course/store/claims.h"
#include "report/html.h"

namespace judge {
namespace {

constexpr std::size_t most_reused_comments = 100;

// Those whom the caller may mark and who have work, one for each team.
using Pile = std::vector<std::shared_ptr<const StudentStanding>>;

Pile pile_of(const RequestContext& context, AssignmentVersion& version) {
  Pile pile;
  std::set<std::set<PersonId>> teams;
  for (const ListedStudent& member : version.list.members(context.database())) {
    if (!context.may_mark(version.list, member.person)) continue;
    std::shared_ptr<const StudentStanding> standing = version.standing(context.database(), member);
    if (!standing->record.has_work() || standing->record.work.has_left) continue;
    if (standing->record.person.id == 0) continue;  // They have only a teammate's work, who stands for the team.
    if (teams.insert(standing->record.team()).second) pile.push_back(std::move(standing));
  }
  return pile;
}

const Mistake* mistake_called(const StudentStanding& standing, const std::string& key) {
  for (const std::optional<Mistake>& mistake : standing.mistakes) {
    if (mistake && mistake->key() == key) return &*mistake;
  }
  return nullptr;
}

std::string label_of(const RequestContext& context, const StudentRecord& record) {
  if (!context.request.field("anonymous").empty())
    return "Student " + key_for(context.site.secret, context.parts.at(0), record.person.id).substr(0, 5);
  return (record.work.name.empty() ? record.work.id : record.work.name) +
         (record.teammates.empty() ? "" : " and their team");
}

PersonId work_of(const StudentRecord& record) { return *record.team().upper_bound(0); }

Json groups_view(const Pile& pile) {
  std::map<Digest, std::pair<const Mistake*, std::size_t>> groups;
  for (const auto& standing : pile) {
    for (const std::optional<Mistake>& mistake : standing->mistakes) {
      if (mistake) ++groups.try_emplace(mistake->key(), &*mistake, 0).first->second.second;
    }
  }
  std::multimap<std::size_t, const Mistake*, std::greater<>> largest;
  for (const auto& [key, group] : groups) {
    if (group.second > 1) largest.emplace(group.second, group.first);
  }
  Json view = Json::array();
  for (const auto& [size, mistake] : largest)
    view.push_back(
        {{"key", mistake->key()}, {"size", size}, {"problem", mistake->problem}, {"what", mistake->title()}});
  return view;
}

// The commonest first. An assistant gets their own, and those on their sections' work.
Strings reusable_comments(const RequestContext& context, const ClassList& list) {
  std::map<std::string, std::size_t> uses;
  for (const Change& change : changes_of_kind(context.database(), list.id, Change::Kind::line_comment)) {
    if (!change.comment.empty() &&
        (uses.contains(change.comment) || context.may_mark(list, person_with_id(context.database(), change.student))))
      ++uses[change.comment];
  }
  Strings texts;
  for (const auto& [text, count] : uses) texts.push_back(text);
  std::ranges::stable_sort(texts, std::greater(), [&](const std::string& text) { return uses.at(text); });
  texts.resize(std::min(texts.size(), most_reused_comments));
  return texts;
}

// Returns who else has it open.
std::optional<std::string> claim(const RequestContext& context, const StudentRecord& record) {
  Database& database = context.database();
  database.write([&] { claim_work(database, context.parts.at(0), work_of(record), context.caller->id); });
  return other_marker(database, context.parts.at(0), work_of(record), context.caller->id);
}

// In a group, the next member, whether marked or not. Call it while writing.
std::optional<Person> claim_next(const RequestContext& context, const std::string& assignment, Pile pile) {
  const std::string group = context.request.field("group");
  const PersonId after = parse_number<PersonId>(context.request.field("after")).value_or(-1);
  const auto last =
      std::ranges::find_if(pile, [&](const auto& standing) { return standing->record.team().contains(after); });
  if (last != pile.end()) std::rotate(pile.begin(), last + 1, pile.end());
  Database& database = context.database();
  const auto next = std::ranges::find_if(pile, [&](const auto& standing) {
    if (!group.empty()) return mistake_called(*standing, group) != nullptr;
    return standing->needs_marking() &&
           !other_marker(database, assignment, work_of(standing->record), context.caller->id);
  });
  if (next == pile.end()) return std::nullopt;
  claim_work(database, assignment, work_of((*next)->record), context.caller->id);
  return (*next)->record.person;
}

}  // namespace

AssignmentView marked_student(const RequestContext& context) {
  const std::shared_ptr<AssignmentVersion> version = context.served()->current();
  Database& database = context.database();
  const PersonId id = database.number("SELECT id FROM people WHERE id = ? AND role = 0",
                                      parse_number<PersonId>(context.request.field("person")).value_or(0));
  if (id == 0 || !context.may_mark(version->list, person_with_id(database, id))) throw not_found("student");
  AssignmentView student(database, version, version->list.member(database, person_with_id(database, id)),
                         AssignmentView::Reader::staff);
  if (!student.record().has_work()) throw not_found("work");
  return student;
}

HttpResponse get_marking(RequestContext& context) {
  const std::shared_ptr<AssignmentVersion> version = context.served()->current();
  const Pile pile = pile_of(context, *version);
  const Json groups = groups_view(pile);
  Json view{{"title", "Marking"},
            {"assignment", version->assignment.name},
            {"path", assignment_path(version->list.id)},
            {"outbox", key_for(context.site.cookie, context.caller->id, version->list.id)},
            {"is_held", Withheld::of(context.database(), version->assignment).marks},
            {"comments", reusable_comments(context, version->list)},
            {"groups", groups},
            {"has_groups", !groups.empty()}};
  return context.page("marking", view);
}

HttpResponse post_show_work(RequestContext& context) {
  const std::shared_ptr<AssignmentVersion> version = context.served()->current();
  Database& database = context.database();
  const std::string& assignment = version->list.id;
  const bool is_named = !context.request.field("person").empty();
  if (!context.request.field("renew").empty())
    return json_response({{"also_open", claim(context, marked_student(context).record())}});
  const Pile pile = pile_of(context, *version);
  const auto left = std::ranges::count_if(pile, &StudentStanding::needs_marking);
  Json answer{{"left", fmt::format("{} of {} left", left, pile.size())}};
  for (const auto& standing : context.request.field("group").empty() ? Pile{} : pile) {
    if (const Mistake* mistake = mistake_called(*standing, context.request.field("group"))) {
      answer["group"] = fmt::format("{}: {}", mistake->problem, mistake->title());
      answer["problem"] = mistake->problem;
      answer["members"].push_back({{"person", standing->record.person.id},
                                   {"label", label_of(context, standing->record)},
                                   {"seen", standing->record.newest()}});
    }
  }
  std::optional<Person> next;
  if (!is_named) database.write([&] { next = claim_next(context, assignment, pile); });
  if (!is_named && !next) {
    answer["html"] = render_page("marking_done", {{"others", left > 0}});
    return json_response(answer);
  }
  const AssignmentView student = is_named ? marked_student(context)
                                          : AssignmentView(database, version, version->list.member(database, *next),
                                                           AssignmentView::Reader::staff);
  Json view = work_view(context, student);
  view["label"] = label_of(context, student.record());
  answer.update(
      {{"person", student.record().person.id},
       {"seen", student.record().newest()},
       {"html", render_page("marking_work", view)},
       {"also_open", is_named ? claim(context, student.record())
                              : other_marker(database, assignment, work_of(student.record()), context.caller->id)}});
  return json_response(answer);
}

}  // namespace judge
