#pragma once

#include <map>

#include "base/formats/yaml.h"
#include "base/os/process.h"
#include "base/store/hash.h"
#include "sandbox/outcome.h"
#include "source/scan/scanner.h"

namespace judge {

// How the starting point of a program is found among its files.
enum class EntryRule { linker, main, python, java };

// What a runtime may use on top of the problem's limits, for its own start-up and upkeep.
struct Allowance {
  Duration time{};
  Bytes memory;
  Bytes heap;  // The part of `memory` that the runtime's heap limit gets.
  double time_factor = 1;

  [[nodiscard]] bool any() const { return time > Duration{} || memory > Bytes{} || time_factor != 1; }
  [[nodiscard]] Duration cpu_limit(Duration stated) const { return scaled(stated, time_factor) + time; }
  JUDGE_FIELDS(time, memory, heap, time_factor)
};

// One row of languages.yaml.
struct Language {
  std::string id;
  std::string name;
  Strings aliases;
  Strings extensions;
  Strings companions;
  std::string tool;
  std::string install;
  std::string smallest;
  Command locate;
  Command usable;  // A tool on the PATH is passed over if this fails.
  Command version{"{tool}", "--version"};
  Command compile;
  Command precompile;
  Command sanitize;
  Command precompile_sanitized;
  bool class_archives = false;
  bool builds_folders = false;  // A program is all the files of its folder, with no imports between them.
  std::string main_wrapper;     // Is added to a source whose main is inside the type {owner}.
  Command run;
  Strings flags;
  Strings environment;
  Strings needs;
  Strings depends;
  Strings out_of_memory;
  EntryRule entry = EntryRule::linker;
  std::string header_flag;         // Before a folder of headers, such as reference/.
  bool fast_linker = false;        // The compiler takes GCC's -fuse-ld.
  bool gives_answers = false;      // Among accepted solutions, one in this language is asked first.
  bool mutates = false;            // `judge mutate` can plant bugs in it.
  bool declares_coding = false;    // A comment at the top of a file may name its encoding.
  std::string hints;               // The family of classic slips that apply.
  bool optional = false;           // A package's own program in it is passed over where it is not installed.
  std::string main_name = "main";  // Of the function at which a linked program starts.
  std::string faster;              // Another row that runs the same source faster.
  Strings other_interpreters;      // A #! line that names one of these is not this language.
  // For `prompts: ignore`, what makes a program's output appear at once: an environment, and a source that is linked
  // in.
  Strings unbuffered;
  std::string unbuffering_source;
  Command warn;  // Prints the warnings that hints are drawn from.
  Allowance allowance;
  Syntax syntax;

  // Whether a program is run from one of its files, which imports the others.
  [[nodiscard]] bool starts_at_a_file() const { return entry == EntryRule::main || entry == EntryRule::python; }
  // Whether an interpreter is given that file.
  [[nodiscard]] bool is_script() const { return starts_at_a_file() && has(run, "{program}/{entry}"); }
  [[nodiscard]] bool is_called(std::string_view word) const;
  [[nodiscard]] bool compiles(const fs::path& file) const;
  // Whether the file is its source, or a header for that.
  [[nodiscard]] bool owns(const fs::path& file) const {
    return compiles(file) || has(companions, lower_extension(file));
  }
  [[nodiscard]] Digest digest() const { return key_for(*this); }
  // For what only the compiler sees, which the allowance cannot change.
  [[nodiscard]] Language without_allowance() const;
  JUDGE_FIELDS(id, name, aliases, extensions, companions, tool, install, smallest, locate, usable, version, compile,
               precompile, sanitize, run, flags, environment, needs, depends, out_of_memory, entry, header_flag,
               fast_linker, gives_answers, mutates, declares_coding, hints, faster, other_interpreters, unbuffered,
               unbuffering_source, warn, allowance, syntax, optional, main_name, precompile_sanitized, class_archives,
               builds_folders, main_wrapper)
};

class LanguageTable {
 public:
  // The built-in table, then the user's: $JUDGE_LANGUAGES, else $XDG_CONFIG_HOME/judge/languages.yaml.
  static LanguageTable load();
  static Strings row_keys();

  // Applies the `languages:` map of a problem or an assignment. That may come from a stranger, so it can set flags
  // and time, and choose between rows (`use: pypy`), but not name commands or folders.
  void customise(const Yaml& languages);
  // Narrows the languages that submissions may use. A package's own tools may still use any.
  void allow_only(const Strings& names);

  // Makes a language, "other", of those of these files that are in none, for a script that knows what to do with them.
  void add_row_for(const Strings& files);

  [[nodiscard]] const std::vector<Language>& all() const { return languages_; }
  [[nodiscard]] Strings ids() const;
  [[nodiscard]] const Language* named(std::string_view name) const;
  [[nodiscard]] const Language* for_file(const fs::path& file) const;
  [[nodiscard]] bool is_companion(const fs::path& file) const;
  [[nodiscard]] bool is_code(const fs::path& file) const;
  [[nodiscard]] bool allows(const Language& language) const;
  [[nodiscard]] Strings allowed_ids() const;
  [[nodiscard]] bool is_narrowed() const { return !restrictions_.empty(); }

 private:
  void read_rows(const Yaml& rows);

  std::vector<Language> languages_;
  std::map<std::string, std::string> replacements_;
  std::vector<Strings> restrictions_;
};

// `pattern` with each {name} filled in. A word that is only a placeholder becomes any number of words.
Command expand(const Command& pattern, const std::map<std::string, Strings>& values);

}  // namespace judge
