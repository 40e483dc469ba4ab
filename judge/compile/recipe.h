#pragma once

#include "source/layout.h"

namespace judge {

struct CompileLimits {
  Duration cpu = 60s;
  Bytes memory = mebibytes(2048);

  JUDGE_FIELDS(cpu, memory)
};

// Jars that a program's class path starts with, and the source of a class WarmUp that uses them.
struct JavaLibrary {
  std::string class_path;
  std::string_view warm_up;
};

// Everything that decides what a compilation gives.
struct Recipe {
  Recipe(const Source& source, const Language& chosen, CompileLimits compile_limits);
  // The same source under ASan and UBSan. Only for a language that has a `sanitize` command.
  [[nodiscard]] Recipe sanitized() const;

  // The same with runners/judge_leaks.c, and with no other check.
  [[nodiscard]] Recipe watching_leaks() const;
  [[nodiscard]] Digest digest() const;  // Leaves out the toolchain.

  // Those that are not compiled apart, and the text of the only one; empty if there are several.
  [[nodiscard]] Strings own_sources() const;
  [[nodiscard]] std::string_view only_source() const;
  // The recipes that make an object file of each part that is compiled apart.
  [[nodiscard]] std::vector<Recipe> parts() const;

  Layout layout;
  Language language;
  Role role;
  CompileLimits limits;
  JavaLibrary library;         // It only saves time, so it is no part of the digest.
  bool runs_a_script = false;  // Compiling may run any code of the student's. The command shows it, for the digest.

  [[nodiscard]] auto fields() const { return std::tie(layout, language, role, limits); }
};

// For the language's `smallest` program, which does nothing.
Recipe smallest_recipe(const Language& language);

// The row for a tool that brings its own `build` and `run` scripts.
const Language& script_language();

}  // namespace judge
