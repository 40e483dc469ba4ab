#pragma once

#include "intake/ownership.h"

namespace judge {

// One submission whose students and time are known, as it is inside an autograder.
class SingleSubmission {
 public:
  SingleSubmission(const fs::path& folder, const Origin& origin, Platform platform, const Assignment& assignment);
  SingleSubmission(SingleSubmission&&) = delete;

  HandedIn handed;  // Under the first student's name. A group has the latest of its members' deadlines.

 private:
  std::vector<HandedFile> files_;
};

}  // namespace judge
