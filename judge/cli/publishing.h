#pragma once

#include "cli/command.h"
#include "gradebook/results_folder.h"

namespace judge {

// The end of `grade` and of `merge`: writes the outputs and reports on them.
Exit publish_class(const ReportingOptions& options, ResultsFolder& folder, Gradebook& book);
Exit merge_into(const ReportingOptions& options, ResultsFolder& folder, Gradebook book,
                const std::vector<fs::path>& shards);

}  // namespace judge
