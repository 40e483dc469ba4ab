#include "course/hosted/typed_problem.h"

#include "base/os/temp.h"
#include "course/hosted/keys.h"
#include "course/problem_form.h"
#include "exchange/scaffold.h"
#include "problem/problem.h"

namespace judge {
namespace {

fs::path typed_input(const fs::path& folder, std::size_t place) {
  return folder / fmt::format("data/{}/typed-{}.in", place == 0 ? "sample" : "secret", place + 1);
}

std::string with_line_end(const std::string& text) { return text.empty() || text.ends_with('\n') ? text : text + "\n"; }

void require_typed(std::string_view text, const char* what) {
  if (trim(text).empty()) throw InputError(nowhere, {"the problem has no {}", what}, "add it");
}

}  // namespace

std::optional<TypedProblem> TypedProblem::read(const fs::path& folder) {
  const std::vector<fs::path> solutions = visible_entries(folder / "submissions/accepted");
  const fs::path statement = folder / "statement/problem.en.md";
  if (!fs::exists(typed_input(folder, 0)) || !fs::exists(statement) || solutions.size() != 1 ||
      !fs::is_regular_file(solutions.front()))
    return std::nullopt;
  const Yaml spec = Yaml::load(folder / "problem.yaml");
  const LanguageTable languages = LanguageTable::load();
  const Language* language = languages.for_file(solutions.front());
  TypedProblem typed{spec["name"].text_or(""), read_file(statement), language == nullptr ? "" : language->id,
                     read_file(solutions.front()), spec["limits"]["time_limit"].text_or("")};
  while (fs::exists(typed_input(folder, typed.inputs.size())))
    typed.inputs.push_back(read_file(typed_input(folder, typed.inputs.size())));
  if (fs::exists(folder / "judge.yaml")) typed.settings = read_file(folder / "judge.yaml");
  const Strings arguments = Yaml::load(folder / "data/sample/test_group.yaml")["output_validator_args"].texts();
  if (!arguments.empty()) typed.tolerance = arguments.back();
  return typed;
}

void TypedProblem::write(const fs::path& folder) const {
  require_typed(name, "name");
  require_typed(statement, "statement");
  require_typed(solution, "solution");
  require_typed(join(inputs, ""), "input");
  const LanguageTable languages = LanguageTable::load();
  const Language* chosen = languages.named(language);
  if (chosen == nullptr) throw InputError(nowhere, "the solution's language is not known", "choose it from the list");

  if (!tolerance.empty() && parse_number<double>(tolerance).value_or(0) <= 0)
    throw InputError(nowhere, {R"("{}" is no tolerance)", tolerance}, "write it as in 0.000001, or leave it empty");
  const std::string uuid = Yaml::load(folder / "problem.yaml")["uuid"].text_or(new_uuid());
  fs::remove_all(folder / "submissions");
  // Every answer is written again, as the solution may have changed. So are the tests that were generated.
  for (const fs::path& file : fs::exists(folder / "data") ? files_below(folder / "data") : std::vector<fs::path>{}) {
    if (file.extension() == ".ans" || file.filename().native().starts_with("typed-"))
      fs::remove(folder / "data" / file);
  }
  make_folders(folder / "data/secret");
  const Json limits{{"time_limit", seconds}, {"time_resolution", seconds}, {"memory", "512"}};
  save_keys(folder / "problem.yaml",
            {{"problem_format_version", "2025-09"}, {"name", name}, {"uuid", uuid}, {"limits", limits}});
  write_file(folder / "statement/problem.en.md", with_line_end(statement));
  write_file(folder / "submissions/accepted" / (usual_file_name(*chosen)), with_line_end(solution));
  for (std::size_t i = 0; i < inputs.size(); ++i) write_file(typed_input(folder, i), with_line_end(inputs[i]));
  for (const char* group : {"data/sample/test_group.yaml", "data/secret/test_group.yaml"}) {
    fs::remove(folder / group);
    if (!tolerance.empty())
      save_keys(folder / group, {{"output_validator_args", Strings{"float_tolerance", tolerance}}});
  }
  fs::remove(folder / "judge.yaml");
  if (!trim(settings).empty()) write_file(folder / "judge.yaml", with_line_end(settings));
  try {
    load_problem(folder);
  } catch (const InputError& error) {
    throw InputError(nowhere, replace_all(error.what(), folder.native() + "/", ""));
  }
}

}  // namespace judge
