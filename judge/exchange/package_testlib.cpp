#include "base/store/resources.h"
#include "exchange/package_writer.h"
#include "problem/programs.h"
#include "source/scan/scanner.h"

namespace judge {
namespace {

// The adapter knows each program by its role, so its scripts are the same for every problem.
void write_adapted(const Problem& problem, const fs::path& program, const std::string& role, const fs::path& to) {
  Source source = load_package_program(program, Role::tool, problem);
  const Language* language = language_of(source, problem.submissions.languages);
  const auto is_code = [&](const NamedFile& file) { return language->compiles(file.name); };
  const std::string extension = language == nullptr ? "" : language->extensions.front();
  if (!has(Strings{".cpp", ".c", ".py"}, extension) || std::ranges::count_if(source.files, is_code) != 1)
    throw InputError(program.filename(), "only a testlib program of one file in C++ or Python can be exported",
                     "rewrite it as one");
  NamedFile& main = *std::ranges::find_if(source.files, is_code);
  const std::string code = code_only(main.content, language->syntax);
  if (role != "validator" && (contains(code, "quitp") || contains(code, "_pc(") || contains(code, "_points")))
    throw InputError(program.filename(), "it gives partial scores, which the exported adapter cannot pass on",
                     "replace it with an output validator that writes score.txt");
  main.name = role + (extension == ".py" ? ".py" : ".cpp");
  write_files(to, source.files);
  for (const std::string script : {"build", "run"}) {
    write_file(to / script, resource("exported/testlib_" + script));
    fs::permissions(to / script, static_cast<fs::perms>(0755));
  }
}

}  // namespace

void adapt_testlib(const Problem& problem, const fs::path& folder) {
  for (const char* unused : {"output_validator", "output_validators"}) fs::remove_all(folder / unused);
  for (const fs::path& program : problem.checking.validators) {
    const bool interacts = problem.checking.interactive && program == problem.checking.validators.front();
    write_adapted(problem, program, interacts ? "interactor" : "checker", folder / "output_validator");
  }
  for (const fs::path& program : problem.inputs.validators) {
    if (is_validator_script(program) || fs::exists(program / "run") || fs::exists(program / "build")) continue;
    const fs::path copy = folder / program.lexically_relative(problem.folder);
    fs::remove_all(copy);
    write_adapted(problem, program, "validator", copy.parent_path() / copy.stem());
  }
}

}  // namespace judge
