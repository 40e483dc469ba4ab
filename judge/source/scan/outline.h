#pragma once

#include <set>

#include "source/language.h"

namespace judge {

// Another file, as a source names it.
struct Import {
  enum class Kind { header, system_header, module, mention };  // A mention is a literal that could be a file's name.

  Kind kind;
  std::string name;
  std::string_view written;  // In the source, with any quotes or brackets.
};

// What a source file offers and what it asks for, as far as its tokens show. It points into the text.
struct Outline {
  enum class Main { none, conditional, certain };  // A conditional one is inside an #if.

  Main main = Main::none;
  std::vector<Import> imports;
  std::set<std::string> defines;     // Functions, variables and classes that other files can use. A method is "A::f".
  std::set<std::string> needs;       // Those that it expects some file to define.
  bool has_foreign_literal = false;  // One with a character outside ASCII.

  // Java's.
  std::string public_class;
  std::string main_class;  // As the JVM names it: package.Outer$Inner.
};

Outline outline_of(std::string_view text, const Language& language);

}  // namespace judge
