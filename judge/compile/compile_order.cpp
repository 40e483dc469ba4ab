#include <numeric>

#include "compile/compiler.h"

namespace judge {

Compiler::Plan Compiler::plan(const std::vector<const Recipe*>& recipes) {
  std::vector<Precompiled*> users(recipes.size());
  std::map<Precompiled*, std::vector<HeaderSet>> sources;
  std::set<Digest> parts;
  std::map<ClassArchives*, std::size_t> archive_users;
  std::vector<std::pair<bool, int>> ranks(recipes.size());
  for (std::size_t i = 0; i < recipes.size(); ++i) {
    try {
      if (cache_.has_file("programs", key_of(*recipes[i]))) continue;
    } catch (const Fault&) {
      continue;  // `build` reports it.
    }
    if (ClassArchives* archives = speed_ups_.archives_for(recipes[i]->language, recipes[i]->library))
      archives->plan(++archive_users[archives]);
    ranks[i].second = recipes[i]->language.fast_linker ? -1 - parse_cost(headers_of(*recipes[i])) : -50;
    if ((users[i] = speed_ups_.precompiled_for(*recipes[i])) != nullptr)
      sources[users[i]].push_back(headers_of(*recipes[i]));
    for (const Recipe& part : users[i] != nullptr ? recipes[i]->parts() : std::vector<Recipe>{}) {
      const Digest key = key_of(part);
      if (parts.insert(key).second && !cache_.has_file("programs", key))
        sources[speed_ups_.precompiled_for(part)].push_back(headers_of(part));
    }
  }
  Plan plan{.order = std::vector<std::size_t>(recipes.size())};
  for (const auto& [precompiled, headers] : sources) append(plan.header_jobs, precompiled->plan(headers));
  for (std::size_t i = 0; i < recipes.size(); ++i) {
    // Those that wait go lightest first, since the lighter header is ready sooner.
    if (users[i] != nullptr && users[i]->waits(headers_of(*recipes[i]))) ranks[i] = {true, -ranks[i].second};
  }
  std::iota(plan.order.begin(), plan.order.end(), 0);
  std::ranges::stable_sort(plan.order, {}, [&](std::size_t i) { return ranks[i]; });
  return plan;
}

}  // namespace judge
