#pragma once

#include "source/layout.h"
#include "source/scan/outline.h"

namespace judge {

// With a dot after it; empty for the default package.
std::string package_in(const std::vector<Token>& tokens);

void outline_java(const std::vector<Token>& tokens, Outline& outline);

// Names each file after its public class, as javac demands, and finds the class that has `main`.
void arrange_java(Layout& layout, const Language& language);

}  // namespace judge
