#include "web/solution_form.h"

#include "base/text/unicode.h"

namespace judge {
namespace {

constexpr std::size_t longest_edited = 200'000;

// A choice is known by the name of its first file.
const EditorChoice* choice_for(const ServedProblem& served, const fs::path& name) {
  for (const EditorChoice& choice : served.editor_choices) {
    const fs::path first = choice.files.front().name;
    if (first == name || (choice.takes_any_name && first.extension() == name.extension())) return &choice;
  }
  return nullptr;
}

std::string box_for(const EditorChoice& choice, std::size_t file) {
  return file == 0 ? "code" : fmt::format("code:{}:{}", choice.files.front().name, choice.files[file].name);
}

std::optional<StoredSubmission> last_sent(Database& database, const AssignmentView& own, std::size_t problem) {
  using enum StoredSubmission::Kind;
  StoredSubmissions last;
  for (const StoredSubmission::Kind kind : {graded, samples, own_input})
    append(last, submissions_of(database, own.record().person.id, own.assignment().id,
                                own.assignment().problems[problem].problem.id, kind, 1));
  return last.empty() ? std::nullopt : std::optional(std::ranges::max(last, {}, &StoredSubmission::id));
}

// The form's fields that would send these files again. Empty if its boxes cannot hold them as they are.
HttpRequest::Values fields_holding(const std::vector<NamedFile>& files, const ServedProblem& served) {
  for (const EditorChoice& choice : served.editor_choices) {
    const bool is_renamed =
        files.size() == 1 && choice.files.size() == 1 && choice_for(served, files.front().name) == &choice;
    HttpRequest::Values fields{{"name", is_renamed ? files.front().name : choice.files.front().name}};
    std::size_t held = 0;
    for (std::size_t i = 0; i < choice.files.size(); ++i) {
      const auto file = is_renamed ? files.begin() : std::ranges::find(files, choice.files[i].name, &NamedFile::name);
      const std::string& text = fields[box_for(choice, i)] =
          file == files.end() ? "" : replace_all(file->content, "\r\n", "\n");
      held += file != files.end() && text.size() <= longest_edited && printable(text) == text ? 1 : 0;
    }
    if (held == files.size()) return fields;
  }
  return {};
}

}  // namespace

Json editor_view(const RequestContext& context, const AssignmentView& own, std::size_t problem) {
  const ServedProblem& served = own.version->problems[problem];
  const std::optional<StoredSubmission> last = last_sent(context.database(), own, problem);
  const std::vector<NamedFile> files = last ? files_of(context.database(), last->id) : std::vector<NamedFile>{};
  const bool is_refused =
      context.request.method == "POST" && !context.wants_json() && context.request.fields.contains("code");
  HttpRequest::Values fields =
      is_refused ? context.request.fields : (last ? fields_holding(files, served) : HttpRequest::Values{});
  const bool sends_again =
      last && (is_refused ? context.request.field("again") == std::to_string(last->id) : fields.empty());
  Json view{{"basis", last ? last->id : 0},
            {"is_refused", is_refused},
            {"again", sends_again ? Json(last->id) : Json("")},
            {"boxes", Json::array()}};
  Strings names;
  for (const NamedFile& file : files) names.push_back(file.name);
  view["again_names"] = join(names, ", ");
  if (served.editor_choices.size() == 1) fields.emplace("name", served.editor_choices.front().files.front().name);
  const std::string name = view["name"] = fields["name"];
  const EditorChoice* chosen = choice_for(served, name);
  const auto add_box = [&](const std::string& field, const NamedFile& starter, const std::string& language) {
    const std::string text = fields.contains(field) || sends_again ? fields[field] : starter.content;
    view["boxes"].push_back({{"field", field}, {"file", starter.name}, {"text", text}, {"language", language}});
  };
  if (!served.editor_choices.empty())
    add_box("code", {"Your code", chosen == nullptr ? "" : chosen->files.front().content}, "");
  for (const EditorChoice& choice : served.editor_choices) {
    const std::string& first = choice.files.front().name;
    view["languages"].push_back({{"first", &choice == chosen ? name : first},
                                 {"label", choice.label},
                                 {"chosen", &choice == chosen},
                                 {"starter", choice.files.front().content}});
    for (std::size_t i = 1; i < choice.files.size(); ++i) add_box(box_for(choice, i), choice.files[i], first);
  }
  view["can_type"] = !served.editor_choices.empty();
  return view;
}

std::vector<NamedFile> typed_files(const RequestContext& context, const AssignmentView& own, std::size_t problem) {
  const HttpRequest& request = context.request;
  const EditorChoice* choice = choice_for(own.version->problems[problem], request.field("name"));
  std::vector<NamedFile> files;
  for (std::size_t i = 0; choice != nullptr && i < choice->files.size(); ++i) {
    if (const std::string text = request.field(box_for(*choice, i)); !trim(text).empty())
      files.push_back({i == 0 ? request.field("name") : choice->files[i].name, text});
  }
  if (!files.empty()) return files;
  if (!trim(request.field("code")).empty())
    throw HttpError(Status::bad_request, "the code's language is not known", "choose it from the list");
  const std::optional<StoredSubmission> again =
      find_submission(context.database(), parse_number<SubmissionId>(request.field("again")).value_or(0));
  if (again && again->person == own.record().person.id && again->assignment == own.assignment().id)
    return files_of(context.database(), again->id);
  throw HttpError(Status::bad_request, "there is no file and no code",
                  R"(choose a file or paste your code; a program sends multipart fields called "file")");
}

}  // namespace judge
