#pragma once

#include "gradebook/results_folder.h"

namespace judge {

struct Shard {
  // From "I/N". Throws InputError.
  static Shard parse(std::string_view text);

  std::size_t index = 1;
  std::size_t count = 1;
};

constexpr std::size_t most_shards = 10'000;

// The shard, from 0, of each student. Sizes differ by at most one, and few students move when one joins.
std::vector<std::size_t> deal(const Strings& students, std::size_t shards);

// Covers all that the grades of a class that is still to be judged depend on.
Digest inputs_digest(const Gradebook& book, const Digest& problems);
void keep_share(Gradebook& book, Shard shard);

// What `merge` reads. It is written last, so a shard that has it has finished.
fs::path shard_file(const fs::path& folder);
void write_shard_file(const ResultsFolder& folder, const Gradebook& book, Shard shard, const Digest& inputs);

// The whole class. Throws InputError for shards that are missing, doubled or from different inputs.
Gradebook merge_shards(const std::vector<fs::path>& folders);

}  // namespace judge
