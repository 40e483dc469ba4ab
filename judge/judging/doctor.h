#pragma once

#include "judging/engine.h"
#include "problem/problem.h"

namespace judge {

// One thing that was tried on this machine.
struct Probe {
  std::string name;
  bool works = false;
  std::string detail;  // Its version, or what is wrong and the cure.
};

std::vector<Probe> check_isolation_levels();
Probe check_addresses();
// Compiles and runs a program in each language.
std::vector<Probe> check_languages(Engine& engine, const LanguageTable& languages);

// Runs a test in each framework for unit tests.
std::vector<Probe> check_frameworks(Engine& engine, const LanguageTable& languages);

// Imports each package that the problem requires.
std::vector<Probe> check_packages(Engine& engine, const Problem& problem);

}  // namespace judge
