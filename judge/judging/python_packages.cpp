#include "judging/python_packages.h"

#include "base/text/unicode.h"

namespace judge {
namespace {

constexpr const char* import_check = R"(import importlib, importlib.util, sys
name = sys.argv[1]
if importlib.util.find_spec(name.split(".")[0]):
    importlib.import_module(name)
else:
    import importlib.metadata
    try:
        importlib.metadata.distribution(name)
    except ImportError:
        sys.exit("it is not installed")
)";

}  // namespace

std::string fault_of_package(Engine& engine, const Language& python, const std::string& name) {
  constexpr Limits limits{60s, 120s, mebibytes(2048)};
  const Build build = engine.compiler.build({{.files = {{"check.py", import_check}}}, python, {}});
  if (!build.program) throw Fault(build.error);
  const Outcome outcome = Program::Runner(*build.program, limits.memory).run({.command = {name}, .limits = limits});
  if (outcome.ending.clean()) return {};
  const std::string_view said = trim(outcome.errors);
  return fmt::format(
      "{} cannot import {} ({}); install it there, or put the bin/ of an environment that has it first on the PATH",
      engine.compiler.toolchain(python).tool.string(), name,
      said.empty() ? describe(outcome.ending) : clipped(lines_of(said).back(), 200));
}

}  // namespace judge
