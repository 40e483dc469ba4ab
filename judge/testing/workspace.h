#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "base/error.h"
#include "base/os/files.h"
#include "base/os/process.h"
#include "base/os/temp.h"
#include "judging/result_json.h"

// Skips a test that this machine cannot run. CI has everything, so there it fails instead.
#define SKIP_UNLESS(condition, why)            \
  if (!(condition)) {                          \
    ASSERT_EQ(environment("CI"), "") << (why); \
    GTEST_SKIP() << (why);                     \
  }

namespace judge {

using testing::AllOf;
using testing::Contains;
using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing::StartsWith;

inline void PrintTo(Verdict verdict, std::ostream* out) { *out << code_of(verdict); }

// A path in the repository.
fs::path in_source(const fs::path& relative);
bool is_installed(const std::string& program);
bool is_root();
// Where scripts/test puts unity.c and its headers.
fs::path unity_folder();

// What a command did.
struct Ran : CommandOutput {
  [[nodiscard]] Json json() const;
  [[nodiscard]] Json result() const { return json().at("results").at(0); }
  [[nodiscard]] std::string said() const { return out + err; }
};

// The exit code, and a part of what was printed on either stream.
testing::AssertionResult ends(const Ran& ran, int exit_code, std::string_view saying = "");

// The value under `key` in each element of `list`, as text.
Strings each_of(const Json& list, const char* key);

// The message of the InputError that `action` throws.
std::string refusal_of(const std::function<void()>& action);

// A temporary folder in which the real program is run. Compiled programs are shared between tests; results never are.
class Workspace {
 public:
  Workspace();

  fs::path operator/(const fs::path& name) const { return folder_ / name; }
  void write(const std::vector<NamedFile>& files) const { write_files(folder_.path(), files); }
  void write(const std::string& name, std::string_view content) const { write_file(folder_ / name, content); }
  [[nodiscard]] std::string read(const std::string& name) const { return read_file(folder_ / name); }
  [[nodiscard]] bool has(const std::string& name) const { return fs::exists(folder_ / name); }
  // Replaces `from`, which must be there.
  void edit(const std::string& name, std::string_view from, std::string_view to) const;
  // From the repository.
  void copy(const fs::path& from, const std::string& to) const;

  void set(const std::string& variable, const std::string& value) { variables_.push_back(variable + "=" + value); }
  void use_own_cache() { set("JUDGE_CACHE_DIR", folder_ / "own cache"); }
  // For a test that makes an Engine of its own.
  void share_cache_with_this_process() const;
  // Under root, hands everything written so far to a user without privileges, who then runs the commands.
  void become_ordinary_user();

  [[nodiscard]] Command prepared(const Command& command) const;
  [[nodiscard]] Ran run(const Command& command) const { return {run_trusted(prepared(command))}; }
  [[nodiscard]] Ran judge(const Strings& arguments) const;
  // The result of `judge run --json` for a submission with this name and text.
  [[nodiscard]] Json submit(const std::string& problem, const std::string& name, std::string_view text,
                            const Strings& flags = {}) const;

  fs::path program;

 private:
  TempDir folder_;
  TempDir cache_;
  Strings variables_;
  Command prefix_;
};

// A C program with this body, which may use stdio, stdlib, string and unistd.
std::string c_main(std::string_view body);
// For testdata/double.
inline const std::string doubler = c_main(R"(long n; scanf("%ld", &n); printf("%ld\n", 2 * n);)");

// `text` in each of the ways that people's editors save it.
std::vector<NamedFile> saved_forms(const std::string& text);

}  // namespace judge
