#pragma once

#include "compile/layout.h"

namespace judge {

// Names each file after its public class, as javac demands, and finds the class that has `main`.
void arrange_java(Layout& layout);

}  // namespace judge
