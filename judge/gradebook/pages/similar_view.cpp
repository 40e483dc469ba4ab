#include "gradebook/pages/pages.h"
#include "report/listing.h"

namespace judge {
namespace {

constexpr double least_share_in_a_cluster = 0.7;
constexpr std::size_t most_clusters = 30;
constexpr std::size_t longest_compared = 30'000;

Json side_view(const SimilarPair::Side& side) {
  Json view{{"name", side.name}};
  for (std::size_t i = 0; i < side.files.size(); ++i) {
    const NamedFile& file = side.files[i];
    view["files"].push_back(
        {{"file", file.name},
         {"html", listing_html({file.name, file.content.substr(0, longest_compared)}, {}, side.matching_lines[i])}});
  }
  return view;
}

// Three or more who are linked by pairs that are much alike.
Json clusters_in(const std::vector<SimilarPair>& pairs) {
  using Member = std::tuple<std::string, std::string, std::string>;  // Problem, name and id.
  std::map<Member, std::vector<Member>> links;
  for (const SimilarPair& pair : pairs) {
    if (pair.share < least_share_in_a_cluster || pair.is_short) continue;
    const Member one{pair.problem, pair.sides[0].name, pair.sides[0].id};
    const Member other{pair.problem, pair.sides[1].name, pair.sides[1].id};
    links[one].push_back(other);
    links[other].push_back(one);
  }
  Json clusters = Json::array();
  while (!links.empty() && clusters.size() < most_clusters) {
    const std::string problem = std::get<0>(links.begin()->first);
    Strings names;
    for (std::vector<Member> next{links.begin()->first}; !next.empty();) {
      const auto found = links.extract(next.back());
      next.pop_back();
      if (!found) continue;
      names.push_back(std::get<1>(found.key()));
      append(next, found.mapped());
    }
    std::ranges::sort(names);
    if (names.size() > 2)
      clusters.push_back({{"problem", problem}, {"count", names.size()}, {"names", join(names, ", ")}});
  }
  return clusters;
}

}  // namespace

Json similar_view(const Gradebook& book) {
  Json view{{"clusters", clusters_in(book.similar)}};
  for (const SimilarPair& pair : book.similar) {
    if (pair.sides[0].files.empty()) continue;
    view["pairs"].push_back({{"problem", pair.problem},
                             {"share", std::lround(100 * pair.share)},
                             {"names", pair.sides[0].name + " and " + pair.sides[1].name},
                             {"is_short", pair.is_short},
                             {"same_wrong_output", pair.same_wrong_output},
                             {"sides", {side_view(pair.sides[0]), side_view(pair.sides[1])}}});
  }
  return view.contains("pairs") ? view : Json();
}

}  // namespace judge
