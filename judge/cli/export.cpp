#include "exchange/export.h"

#include "base/log.h"
#include "cli/command.h"

namespace judge {
namespace {

Strings write_export(const Arguments& arguments, Engine& engine, const Assignment& assignment) {
  if (arguments.to == "student") return export_student(engine, assignment, arguments.with_validators, arguments.out);
  if (arguments.to == "gradescope") return export_gradescope(engine, assignment, arguments.out);
  if (assignment.file)
    throw InputError(arguments.subject, {"--to {} takes one problem, not an assignment", arguments.to},
                     "give the problem's folder");
  PreparedProblem prepared(engine, assignment.problems.front().problem);
  if (arguments.to == "html") return export_html(prepared, arguments.out);
  return arguments.to == "kattis" ? export_kattis(prepared, arguments.out) : export_domjudge(prepared, arguments.out);
}

Exit export_subject(const Arguments& arguments) {
  if (fs::is_directory(arguments.out) || full_path(arguments.out) == full_path(arguments.subject))
    throw InputError(arguments.out, "--out must name a new file");
  const Assignment assignment = Assignment::load(arguments.subject);
  Engine engine(arguments.engine_options());
  const Strings notes = write_export(arguments, engine, assignment);
  for (const std::string& note : notes) {
    arguments.to == "student" ? arguments.say(indented(note, "")) : log_warning(note);
  }
  if (arguments.json) print_document(engine.sandbox.isolation(), {}, {{"notices", notes}});
  arguments.say(indented("Wrote " + arguments.out, ""));
  return Exit::well;
}

}  // namespace

Subcommand export_command() {
  return {"export", "Pack a problem or an assignment for another system, or for students",
          "judge export problems/sos --to domjudge --out sos.zip",
          running({{"PROBLEM", "", "A problem's folder; for student and gradescope, also an assignment file",
                    &Arguments::subject, true},
                   {"--to",
                    "KIND",
                    "What to make",
                    &Arguments::to,
                    true,
                    {"domjudge", "kattis", "gradescope", "student", "html"}},
                   {"--out", "FILE", "The file to write", &Arguments::out, true},
                   {"--with-validators", "", "Give students the output validators too", &Arguments::with_validators}}),
          export_subject};
}

}  // namespace judge
