#include "base/os/process.h"
#include "course/hosted/typed_problem.h"
#include "report/markdown.h"
#include "report/statement/clean_html.h"
#include "web/draft_pages.h"
#include "web/forms.h"

namespace judge {
namespace {

constexpr std::size_t least_inputs_shown = 3;
constexpr std::size_t longest_previewed = 50'000;

// Empty for a new one.
std::string edited_problem(const RequestContext& context, const Draft& draft) {
  std::string problem = context.request.field("problem");
  if (!problem.empty() && (!has(draft.problem_ids(), problem) || !TypedProblem::read(draft.problem_folder(problem))))
    throw not_found("problem");
  return problem;
}

TypedProblem problem_in_form(const HttpRequest& request) {
  TypedProblem typed{typed_line(request, "name"), request.field("statement"),      request.field("language"),
                     request.field("solution"),   typed_line(request, "seconds"),  {},
                     request.field("settings"),   typed_line(request, "tolerance")};
  for (int i = 0; request.fields.contains(fmt::format("input.{}", i)); ++i) {
    if (const std::string input = request.field(fmt::format("input.{}", i)); !trim(input).empty())
      typed.inputs.push_back(input);
  }
  return typed;
}

// Without the grammar, which the judge may add meanwhile.
Json stale_check_keys(const TypedProblem& typed) {
  return {typed.name, typed.statement, typed.solution, typed.seconds, typed.inputs, typed.tolerance};
}

TypedProblem stored_problem(const Draft& draft, const std::string& problem) {
  return problem.empty() ? TypedProblem{} : TypedProblem::read(draft.problem_folder(problem)).value();
}

HttpResponse typed_problem_page(const RequestContext& context, const std::string& error) {
  const Draft draft = named_draft(context);
  const std::string problem = edited_problem(context, draft);
  const TypedProblem stored = stored_problem(draft, problem);
  TypedProblem typed = error.empty() ? stored : problem_in_form(context.request);
  Json view{{"title", problem.empty() ? "A new problem" : stored.name},
            {"assignment", draft.keys().value("name", draft.id)},
            {"path", draft_path(draft)},
            {"error", as_sentence(error)},
            {"problem", problem},
            {"seen", version_of_keys(stale_check_keys(stored))},
            {"has_mathematics", true},
            {"name", typed.name},
            {"statement", typed.statement},
            {"solution", typed.solution},
            {"seconds", typed.seconds},
            {"tolerance", typed.tolerance},
            {"settings", typed.settings}};
  typed.inputs.resize(std::max(typed.inputs.size() + 1, least_inputs_shown));
  for (std::size_t i = 0; i < typed.inputs.size(); ++i)
    view["inputs"].push_back(
        {{"number", i}, {"label", i == 0 ? "The sample's input" : "A secret input"}, {"text", typed.inputs[i]}});
  const LanguageTable languages = LanguageTable::load();
  for (const Language& language : languages.all()) {
    if (languages.for_file(usual_file_name(language)) == &language && !find_on_path(language.tool).empty())
      view["languages"].push_back(
          {{"id", language.id}, {"label", language.name}, {"chosen", language.id == typed.language}});
  }
  return context.page("typed_problem", view);
}

HttpResponse save_typed_problem(const RequestContext& context) {
  const Fd no_edits = context.site.course.folder.lock_courses();
  const Draft draft = named_draft(context);
  const std::string problem = edited_problem(context, draft);
  require_unchanged(stale_check_keys(stored_problem(draft, problem)), context.request);
  const TypedProblem typed = problem_in_form(context.request);
  const std::string id = problem.empty() ? draft.unused_problem_id(typed.name) : problem;
  const TempDir scratch;
  if (!problem.empty()) copy_folder(draft.problem_folder(problem), scratch / id);
  typed.write(scratch / id);
  draft.put_problem(id, scratch / id);
  return context.redirect(draft_path(draft));
}

}  // namespace

HttpResponse get_typed_problem(RequestContext& context) { return typed_problem_page(context, ""); }

HttpResponse post_typed_problem(RequestContext& context) {
  return or_page_again([&] { return save_typed_problem(context); },
                       std::bind_front(typed_problem_page, std::cref(context)));
}

HttpResponse post_preview(RequestContext& context) {
  named_draft(context);
  const std::string html = markdown_html(context.request.field("statement").substr(0, longest_previewed));
  return {.body = clean_html(html, [](const std::string& /*name*/) { return std::nullopt; }).text};
}

}  // namespace judge
