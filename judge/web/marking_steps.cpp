#include "course/decisions.h"
#include "course/line_comments.h"
#include "course/rubric.h"
#include "web/marking.h"

namespace judge {
namespace {

constexpr std::size_t longest_marking_text = 10'000;

// The changes that one step of the marking screen makes.
class MarkingStep {
 public:
  MarkingStep(const RequestContext& context, const AssignmentView& student)
      : context_(context),
        student_(student),
        assignment_(student.assignment()),
        database_(context.database()),
        standing_(standing_now(database_, student.version->list, student.record())),
        seen_(std::min(parse_number<SubmissionId>(field("seen")).value_or(0), student.record().newest())) {}

  [[nodiscard]] std::vector<Change> changes() const {
    const std::string step = field("step");
    if (text_.size() > longest_marking_text)
      throw InputError(nowhere, {"it is longer than {} bytes", longest_marking_text}, "shorten it");
    if (step == "tick") return tick();
    if (step == "finish") return finish();
    if (step == "comment") return comment();
    if (step == "entry") return {entry()};
    if (step != "field") throw InputError(nowhere, "there is no such step", "reload the page");
    const std::string name = field("target");
    if (!name.starts_with("mark:") && !name.starts_with("comment:"))
      throw InputError(nowhere, "there is no such field", "reload the page");
    require_as_shown(value_in(fields_of(standing_), name));
    return changes_for_edit({{{name, text_}}, {}, seen_}, standing_, assignment_);
  }

 private:
  [[nodiscard]] std::string field(std::string_view name) const { return context_.request.field(name); }

  // A number that was typed as 7,5 is stored as 7.5.
  void require_as_shown(const std::string& stored) const {
    const auto is_same = [&](const std::string& other) {
      const std::optional<double> number = number_in(other.substr(0, other.find('/')));
      return stored == other || (number && number == parse_number<double>(stored));
    };
    if (field("force").empty() && !is_same(as_typed(field("was"))) && !is_same(text_))
      throw HttpError(Status::conflict, {R"(somebody has changed this to "{}" since you opened it)", stored});
  }

  [[nodiscard]] const MarkedItem& item() const {
    const auto found = std::ranges::find(assignment_.items, field("target"), &MarkedItem::name);
    if (found == assignment_.items.end())
      throw InputError(nowhere, "the assignment no longer has this item", "reload the page");
    return *found;
  }

  [[nodiscard]] std::vector<Change> tick() const {
    const Rubric rubric(database_, assignment_.id, item());
    const auto entry = std::ranges::find(rubric.entries, field("key"), &Rubric::Entry::key);
    if (entry == rubric.entries.end()) throw InputError(nowhere, "the rubric has changed", "reload the page");
    Rubric::Ticks ticks = rubric.ticks_in(standing_);
    const Strings& ticked = ticks.targets[static_cast<std::size_t>(entry - rubric.entries.begin())];
    std::vector<Change> made;
    for (const std::string& target : text_.empty() ? ticked : Strings{})
      made.push_back({.kind = Change::Kind::tick, .target = target});
    if (text_.empty() || !ticked.empty()) return made;
    Change change = rubric.tick(entry->key);
    change.comment = entry->text;
    change.seen_submission = seen_;
    return {change};
  }

  // The marker has looked at all of it: what is ticked or typed stands, and what the rubric has lost is gone.
  [[nodiscard]] std::vector<Change> finish() const {
    DecisionEdit edit{.seen = seen_};
    for (const auto& [key, change] : standing_) {
      if (change.kind == Change::Kind::mark && student_.record().is_for_replaced_code(change, assignment_))
        edit.kept.insert(change.target);
    }
    std::vector<Change> made = changes_for_edit(edit, standing_, assignment_);
    for (const MarkedItem& item : assignment_.items.empty() ? std::vector<MarkedItem>(1) : assignment_.items) {
      const Rubric rubric(database_, assignment_.id, item);
      const Rubric::Ticks ticks = rubric.ticks_in(standing_);
      for (const std::string& target : ticks.lost) made.push_back({.kind = Change::Kind::tick, .target = target});
      const bool is_done = ticks.is_finished && ticks.seen_submission >= seen_;
      if (!is_done && (!rubric.entries.empty() || assignment_.items.empty() || !student_.record().teammates.empty()))
        made.emplace_back(rubric.tick("")).seen_submission = seen_;
    }
    return made;
  }

  [[nodiscard]] std::vector<Change> comment() const {
    const std::optional<std::size_t> problem = student_.version->problem_called(field("target"));
    const StoredSubmissions attempts = problem ? student_.attempts(database_, *problem) : StoredSubmissions{};
    const SubmissionId id =
        attempts.empty()
            ? 0
            : parse_number<SubmissionId>(field("on")).value_or(student_.record().problems[*problem].counted->id);
    if (std::ranges::count(attempts, id, &StoredSubmission::id) == 0)
      throw InputError(nowhere, "they have no such work");
    const LineComment comment{id,
                              field("target"),
                              {field("source"), parse_number<std::size_t>(field("line")).value_or(0),
                               text_.empty() ? as_typed(field("was")) : text_}};
    const auto known = standing_.find({Change::Kind::line_comment, comment.target()});
    const std::string stored = known == standing_.end() ? "" : known->second.comment;
    require_as_shown(stored);
    if (stored == text_) return {};
    return {{.kind = Change::Kind::line_comment,
             .target = comment.target(),
             .value = text_.empty() ? "" : "written",
             .comment = text_}};
  }

  // With no text, it is removed.
  [[nodiscard]] Change entry() const {
    const Rubric rubric(database_, assignment_.id, item());
    const std::string points = text_.empty() ? "" : decimal(mark_in(field("points"), item(), true, nowhere), 6);
    return {.kind = Change::Kind::rubric_entry,
            .target = rubric.target_for(added_entry_key(field("key"))),
            .value = points,
            .comment = text_};
  }

  const RequestContext& context_;
  const AssignmentView& student_;
  const Assignment& assignment_;
  Database& database_;
  const StandingChanges standing_;
  const SubmissionId seen_;
  const std::string text_ = as_typed(field("text"));
};

}  // namespace

HttpResponse post_marking_step(RequestContext& context) {
  const AssignmentView student = marked_student(context);
  const ClassList& list = student.version->list;
  Database& database = context.database();
  try {
    database.write([&] {
      for (Change& change : MarkingStep(context, student).changes()) {
        if (change.kind != Change::Kind::rubric_entry) {
          record_decision(database, list, student.record(), change, context.caller->login);
          continue;
        }
        std::tie(change.author, change.course, change.assignment) =
            std::tie(context.caller->login, list.course, list.id);
        add_change(database, change);
      }
    });
  } catch (const InputError& error) {
    throw HttpError(Status::bad_request, error.diagnostic.message, error.diagnostic.cure);
  }
  return json_response({{"scores", scores_view(marked_student(context))}});
}

}  // namespace judge
