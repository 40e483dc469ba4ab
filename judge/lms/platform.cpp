#include "lms/platform.h"

namespace judge {

std::vector<const PlatformFormat*> platform_formats() {
  return {&gradescope_format(),  &blackboard_format(), &moodle_format(),
          &brightspace_format(), &canvas_format(),     &plain_format()};
}

const PlatformFormat& format_of(Platform platform) {
  const std::vector<const PlatformFormat*> formats = platform_formats();
  return **std::ranges::find(formats, platform, &PlatformFormat::platform);
}

// A student can give a file any name, so one name of another platform's kind proves nothing.
std::optional<Recognition> recognise_platform(const Listing& listing) {
  std::optional<Recognition> best;
  for (const PlatformFormat* format : platform_formats()) {
    if (format->platform == Platform::plain) continue;
    Origins origins = format->read_names(listing);
    std::set<std::string> fitting;
    std::set<std::string> others;
    for (std::size_t i = 0; i < origins.size(); ++i) {
      const std::optional<Origin>& origin = origins[i];
      if (origin ? !origin->submitters.empty() : listing.files[i].may_hold_code)
        (origin ? fitting : others).insert(top_and_rest(listing.files[i].name).first);
    }
    // Canvas's pattern is loose enough to fit a name by chance.
    const std::size_t outnumbering = format->platform == Platform::canvas ? 1 : 4;
    if (fitting.size() > (best ? best->fitting : 0) && fitting.size() * outnumbering >= others.size())
      best = {format->platform, std::move(origins), fitting.size(), others.size()};
  }
  return best;
}

std::pair<std::string, std::string> top_and_rest(const std::string& path) {
  constexpr std::size_t longest_name = 1000;
  const std::size_t slash = path.find('/');
  return {path.substr(0, std::min(slash, longest_name)), slash == std::string::npos ? "" : path.substr(slash + 1)};
}

Origins by_top_name(const Listing& listing, const std::function<std::optional<Origin>(const std::string&)>& read) {
  Origins origins;
  origins.reserve(listing.files.size());
  for (const Listing::File& file : listing.files) {
    const auto [top, rest] = top_and_rest(file.name);
    std::optional<Origin>& origin = origins.emplace_back(read(top));
    if (origin && !rest.empty()) origin->name = fs::path(origin->name) / rest;
  }
  return origins;
}

Strings shared_prefixes(const std::set<std::string>& names, std::string_view separators) {
  if (names.empty()) return {};
  const std::string& first = *names.begin();
  const std::string shared(first.begin(), std::ranges::mismatch(first, *names.rbegin()).in1);
  Strings prefixes;
  for (std::size_t end = shared.size(); end > 0; --end) {
    if (has(separators, shared[end - 1])) prefixes.push_back(shared.substr(0, end));
  }
  return prefixes;
}

}  // namespace judge
