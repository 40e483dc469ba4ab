#pragma once

#include "exchange/course_folder.h"
#include "unit/framework.h"

namespace judge {

// The unit tests in a teacher's folder.
struct FoundTests {
  const Framework* framework = nullptr;  // Null if there are none.
  std::vector<NamedFile> files;          // With their helpers, their data and any copy of the framework.
  std::vector<NamedFile> rest;           // The source that is not theirs.
  std::string text;                      // Of the tests themselves.
  Strings flags;
  Strings libraries;
  std::size_t switched_on = 0;  // Tests that came disabled, for a student to enable one by one.
};

FoundTests find_tests(const CourseFolder& folder, const LanguageTable& languages);

}  // namespace judge
