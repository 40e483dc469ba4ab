#include "testing/workspace.h"

#include <unistd.h>

#include "base/text/encoding.h"
#include "exchange/export.h"

namespace judge {

fs::path in_source(const fs::path& relative) { return JUDGE_SOURCE_DIR / relative; }
bool is_installed(const std::string& program) { return !find_on_path(program).empty(); }
fs::path unity_folder() { return in_source("build-unity"); }

bool is_root() { return ::geteuid() == 0; }

Json Ran::json() const {
  if (!Json::accept(out)) throw Fault("exit code {}, and no JSON in:\n{}", exit_code, said());
  return Json::parse(out);
}

testing::AssertionResult ends(const Ran& ran, int exit_code, std::string_view saying) {
  const bool as_expected = ran.exit_code == exit_code && contains(ran.said(), saying);
  return testing::AssertionResult(as_expected) << "exit code " << ran.exit_code << ":\n" << ran.said().substr(0, 4000);
}

Strings each_of(const Json& list, const char* key) {
  Strings values;
  for (const Json& element : list) {
    values.push_back(element.at(key).is_string() ? element.at(key).get<std::string>() : dump(element.at(key)));
  }
  return values;
}

std::string refusal_of(const std::function<void()>& action) {
  try {
    action();
  } catch (const InputError& error) {
    return error.what();
  }
  return "(nothing was refused)";
}

Workspace::Workspace() : program(JUDGE_PROGRAM) {
  for (const char* kind : {"programs", "headers", "digests"}) {
    const fs::path shared = fs::path(JUDGE_BINARY_DIR) / "test-cache" / kind;
    make_folders(shared);
    fs::create_directory_symlink(shared, cache_ / kind);
  }
  set("JUDGE_CACHE_DIR", cache_.path());
  set("XDG_CONFIG_HOME", folder_ / "config");
  for (const char* unwanted : {"JUDGE_LANGUAGES", "GITHUB_ACTIONS", "GITHUB_WORKSPACE"}) set(unwanted, "");
}

void Workspace::edit(const std::string& name, std::string_view from, std::string_view to) const {
  if (!contains(read(name), from)) throw Fault("{} has no {}", name, from);
  write(name, replace_all(read(name), from, to));
}

void Workspace::copy(const fs::path& from, const std::string& to) const { copy_tree(in_source(from), folder_ / to); }

void Workspace::share_cache_with_this_process() const {
  ::setenv("JUDGE_CACHE_DIR", cache_.path().c_str(), 1);  // NOLINT(concurrency-mt-unsafe)
}

void Workspace::become_ordinary_user() {
  if (!is_root()) return;
  copy_tree(program, folder_ / "judge");  // The build folder may be private.
  program = folder_ / "judge";
  use_own_cache();
  set("HOME", folder_.path());
  set("PATH", "/usr/local/bin:/usr/bin:/bin");
  EXPECT_TRUE(ends(run({"chown", "-R", "54321:54321", "."}), 0));
  prefix_ = {"setpriv", "--reuid=54321", "--regid=54321", "--clear-groups"};
}

Command Workspace::prepared(const Command& command) const {
  Command whole = prefix_;
  append(whole, {"env", "-C", folder_.path()});
  append(whole, variables_);
  append(whole, command);
  return whole;
}

Ran Workspace::judge(const Strings& arguments) const {
  Command command{program};
  append(command, arguments);
  return run(command);
}

Json Workspace::submit(const std::string& problem, const std::string& name, std::string_view text,
                       const Strings& flags) const {
  write(name, text);
  Strings arguments{"run", "--json", problem, "./" + name};
  append(arguments, flags);
  return judge(arguments).result();
}

std::string c_main(std::string_view body) {
  return fmt::format(
      "#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n#include <unistd.h>\n"
      "int main(int argc, char** argv) {{\n{}\n}}\n",
      body);
}

std::vector<NamedFile> saved_forms(const std::string& text) {
  const std::string windows = replace_all(text, "\n", "\r\n");
  const auto encoded = [&](const char* encoding) {
    const TempDir folder;
    write_file(folder / "text", windows);
    return run_trusted({"iconv", "-f", "UTF-8", "-t", encoding, folder / "text"}).out;
  };
  return {{"BOM", "\xEF\xBB\xBF" + text},
          {"CRLF", windows},
          {"CR", replace_all(text, "\n", "\r")},
          {"UTF-16LE", "\xFF\xFE" + encoded("UTF-16LE")},
          {"UTF-16BE", "\xFE\xFF" + encoded("UTF-16BE")},
          {"no final newline", text.substr(0, text.size() - 1)}};
}

}  // namespace judge
