#pragma once

#include "problem/icpc/draft.h"

namespace judge {

// The folder's test_group.yaml or testdata.yaml; absent if it has neither.
Yaml load_group_file(const fs::path& folder, IcpcDraft& problem);
// A group that has taken what it inherits from `parent`, and then its own file's settings.
Group group_from(const Yaml& file, const std::string& name, const Group& parent, const IcpcDraft& problem);
// For one test, from its X.yaml.
void read_test_settings(const fs::path& path, TestSettings& settings, IcpcDraft& problem);

}  // namespace judge
