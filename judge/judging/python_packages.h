#pragma once

#include "judging/engine.h"

namespace judge {

// Why a program in this Python cannot import the package in the sandbox, with the cure; empty if it can. `name` is that
// of a module, or the one that pip knows it by.
std::string fault_of_package(Engine& engine, const Language& python, const std::string& name);

}  // namespace judge
