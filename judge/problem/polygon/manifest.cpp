#include "problem/polygon/manifest.h"

#include "base/text/encoding.h"

namespace judge {
namespace {

std::int64_t line_at(std::string_view text, std::ptrdiff_t offset) {
  return offset < 0 ? 0 : 1 + std::ranges::count(text.substr(0, static_cast<std::size_t>(offset)), '\n');
}

}  // namespace

PolygonManifest::PolygonManifest(const fs::path& folder) : folder_(folder), text_(read_text(folder / "problem.xml")) {
  const pugi::xml_parse_result parsed = document_.load_string(text_.c_str());
  if (parsed.status != pugi::status_ok)
    throw InputError({folder / "problem.xml", line_at(text_, parsed.offset)},
                     {"not XML: {}", lower(parsed.description())}, "download the package again");
  if (root().child("judging").empty()) fail(root(), "not a Polygon package, as it has no <problem> with <judging>");
}

Place PolygonManifest::place_of(pugi::xml_node element) const {
  return {folder_ / "problem.xml", line_at(text_, element.offset_debug())};
}

void PolygonManifest::fail(pugi::xml_node element, const Message& message, const Message& cure) const {
  throw InputError(place_of(element), message, cure);
}

double PolygonManifest::number(pugi::xml_node element, const char* text, double least, double most) const {
  const std::optional<double> value = parse_number<double>(trim(text));
  if (!value || !(*value >= least && *value <= most))
    fail(element, {R"("{}" is not a number from {} to {})", trim(text), decimal(least), decimal(most)}, "correct it");
  return *value;
}

fs::path PolygonManifest::inside(pugi::xml_node element, const std::string& name) const {
  fs::path path = folder_ / replace_all(trim(name), "\\", "/");
  if (trim(name).empty() || !is_within(full_path(path), full_path(folder_)))
    fail(element, {R"("{}" is not a path in the package)", name});
  return path;
}

fs::path PolygonManifest::file_of(pugi::xml_node element) const {
  fs::path path = inside(element, element.attribute("path").value());
  if (!fs::is_regular_file(path)) fail(element, {"the package lacks {}", element.attribute("path").value()});
  return path;
}

}  // namespace judge
