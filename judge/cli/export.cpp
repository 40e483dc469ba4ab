#include "exchange/export.h"

#include "base/log.h"
#include "cli/command.h"

namespace judge {
namespace {

struct ExportOptions : RunningOptions {
  Strings what;
  std::string to;
  std::string out;
  bool with_validators = false;

  std::vector<Option> list() {
    return after(
        {{"PROBLEM", "", "A problem; several for html and pdf; or, except for domjudge and kattis, an assignment file",
          &what, true},
         {"--to", "KIND", "What to make", &to, true, {"domjudge", "kattis", "gradescope", "student", "html", "pdf"}},
         {"--out", "FILE", "The file to write", &out, true},
         {"--with-validators", "", "Give students the output validators too", &with_validators}});
  }
};

Strings write_export(const ExportOptions& options, Engine& engine, Assignment assignment) {
  const Reuse reuse{options.fresh};
  if (options.to == "html" || options.to == "pdf") {
    for (std::size_t i = 1; i < options.what.size(); ++i)
      append(assignment.problems, Assignment::load(options.what[i]).problems);
    return (options.to == "pdf" ? export_pdf : export_html)(engine, reuse, assignment.problems, options.out);
  }
  if (options.what.size() > 1)
    throw InputError(options.what[1], {"--to {} takes one problem or assignment", options.to}, "export each by itself");
  for (AssignedProblem& assigned : assignment.problems)
    assigned.problem = as_icpc_package(engine, reuse, assigned.problem);
  if (options.to == "student") return export_student(engine, reuse, assignment, options.with_validators, options.out);
  if (options.to == "gradescope") return export_gradescope(engine, reuse, assignment, options.out);
  if (assignment.file)
    throw InputError(options.what.front(), {"--to {} takes one problem, not an assignment", options.to},
                     "give the problem's folder");
  PreparedProblem prepared(engine, assignment.problems.front().problem, reuse);
  return options.to == "kattis" ? export_kattis(prepared, options.out) : export_domjudge(prepared, options.out);
}

Exit export_subject(const ExportOptions& options) {
  const auto is_out = [&](const std::string& path) { return full_path(path) == full_path(options.out); };
  if (fs::is_directory(options.out) || std::ranges::any_of(options.what, is_out))
    throw InputError(options.out, "--out must name a new file");
  Assignment assignment = Assignment::load(options.what.front());
  Engine engine(options.engine());
  const Strings notes = write_export(options, engine, std::move(assignment));
  for (const std::string& note : notes) {
    options.to == "student" ? options.say(indented(note, "")) : log_warning(note);
  }
  if (options.json) print_document(engine.sandbox.isolation(), {}, {{"notices", notes}});
  options.say(indented("Wrote " + options.out, ""));
  return Exit::well;
}

}  // namespace

Subcommand export_command() {
  return subcommand("export", "Pack a problem or an assignment for another system, or for students",
                    "judge export problems/sos --to domjudge --out sos.zip", export_subject);
}

}  // namespace judge
