#pragma once

#include "compile/layout.h"
#include "compile/scan/outline.h"

namespace judge {

void outline_java(const std::vector<Token>& tokens, Outline& outline);

// Names each file after its public class, as javac demands, and finds the class that has `main`.
void arrange_java(Layout& layout, const Language& language);

}  // namespace judge
