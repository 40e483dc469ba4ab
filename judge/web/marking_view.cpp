#include "course/decisions.h"
#include "course/line_comments.h"
#include "course/rubric.h"
#include "course/store/judgings.h"
#include "report/html.h"
#include "web/marking.h"
#include "web/source_view.h"

namespace judge {
namespace {

constexpr int most_number_keys = 9;

Json problem_view(Database& database, const AssignmentView& student, std::size_t index) {
  const Problem& problem = student.assignment().problems[index].problem;
  const std::optional<StoredSubmission>& counted = student.record().problems[index].counted;
  Json view{{"target", problem.id},
            {"name", problem.name},
            {"column", index},
            {"mark", value_in(fields_of(student.record().decisions), "mark:" + problem.id)}};
  if (!counted) return view;
  const std::optional<Result> result = counted->verdict ? result_of(database, counted->id) : std::nullopt;
  std::vector<LineNote> notes;
  for (const LineComment& comment : line_comments_in(student.record().decisions)) {
    if (comment.problem == problem.id && comment.note.file.empty())
      view["comments"].push_back({{"said", comment.note.text}, {"on", comment.submission}});
    if (comment.submission == counted->id) notes.push_back(comment.note);
  }
  view.update({{"id", counted->id},
               {"late", student.calendar.lateness(counted->arrived).note()},
               {"sources", sources_view(database, *student.version, counted->id, index, result, notes)}});
  if (result) view["result"] = result_view(*result, {});
  return view;
}

Json item_view(Database& database, const AssignmentView& student, std::size_t index, int& keys_used) {
  const MarkedItem& item = student.assignment().items[index];
  const Rubric rubric(database, student.assignment().id, item);
  const Rubric::Ticks ticks = rubric.ticks_in(student.record().decisions);
  const DecisionFields fields = fields_of(student.record().decisions);
  Json view{{"target", item.name},
            {"column", student.version->problems.size() + index},
            {"mark", value_in(fields, "mark:" + item.name)},
            {"said", value_in(fields, "comment:" + item.name)},
            {"has_rubric", !rubric.entries.empty()},
            {"needs_number", rubric.entries.empty() && !student.record().work.marks.items.contains(index)},
            {"start", points_text(rubric.start())}};
  for (std::size_t i = 0; i < rubric.entries.size(); ++i) {
    const Rubric::Entry& entry = rubric.entries[i];
    view["entries"].push_back({{"key", entry.key},
                               {"text", entry.text},
                               {"points", (entry.points > 0 ? "+" : "") + decimal(entry.points)},
                               {"is_ticked", ticks.targets.contains(i) ? "true" : "false"},
                               {"is_added", !entry.is_in_file},
                               {"number", ++keys_used <= most_number_keys ? Json(keys_used) : Json()}});
  }
  return view;
}

}  // namespace

Json scores_view(const AssignmentView& student) {
  const Assignment& assignment = student.assignment();
  Json scores{{"total", points_of(student.standing->total, assignment.total_points())}};
  for (std::size_t i = 0; i < student.standing->cells.size(); ++i) {
    const std::size_t problems = assignment.problems.size();
    scores[std::to_string(i)] =
        points_of(student.standing->cells[i].points,
                  i < problems ? assignment.problems[i].points : assignment.items[i - problems].points);
  }
  return scores;
}

Json work_view(const RequestContext& context, const AssignmentView& student) {
  const Json scores = scores_view(student);
  Json view{{"total", scores["total"]},
            {"file_of_rubric", fs::path(student.assignment().file.place().file).filename().string()}};
  for (std::size_t i = 0; i < student.assignment().problems.size(); ++i) {
    Json& problem = view["problems"].emplace_back(problem_view(context.database(), student, i));
    problem["score"] = scores[dump(problem["column"])];
  }
  int keys_used = 0;
  for (std::size_t i = 0; i < student.assignment().items.size(); ++i) {
    Json& item = view["items"].emplace_back(item_view(context.database(), student, i, keys_used));
    item["score"] = scores[dump(item["column"])];
  }
  for (const Attention& item : student.standing->attention) {
    if (item.kind != Attention::Kind::unmarked && item.kind != Attention::Kind::work)
      view["attention"].push_back(as_sentence(item.reason));
  }
  return view;
}

}  // namespace judge
