#include "exchange/export.h"

#include "base/log.h"
#include "cli/command.h"

namespace judge {
namespace {

struct ExportOptions : RunningOptions {
  std::string what;
  std::string to;
  std::string out;
  bool with_validators = false;

  std::vector<Option> list() {
    return after(
        {{"PROBLEM", "", "A problem's folder; for student and gradescope, also an assignment file", &what, true},
         {"--to", "KIND", "What to make", &to, true, {"domjudge", "kattis", "gradescope", "student", "html"}},
         {"--out", "FILE", "The file to write", &out, true},
         {"--with-validators", "", "Give students the output validators too", &with_validators}});
  }
};

Strings write_export(const ExportOptions& options, Engine& engine, const Assignment& assignment) {
  if (options.to == "student")
    return export_student(engine, {options.fresh}, assignment, options.with_validators, options.out);
  if (options.to == "gradescope") return export_gradescope(engine, {options.fresh}, assignment, options.out);
  if (assignment.file)
    throw InputError(options.what, {"--to {} takes one problem, not an assignment", options.to},
                     "give the problem's folder");
  PreparedProblem prepared(engine, assignment.problems.front().problem, {options.fresh});
  if (options.to == "html") return export_html(prepared, options.out);
  return options.to == "kattis" ? export_kattis(prepared, options.out) : export_domjudge(prepared, options.out);
}

Exit export_subject(const ExportOptions& options) {
  if (fs::is_directory(options.out) || full_path(options.out) == full_path(options.what))
    throw InputError(options.out, "--out must name a new file");
  const Assignment assignment = Assignment::load(options.what);
  Engine engine(options.engine());
  const Strings notes = write_export(options, engine, assignment);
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
