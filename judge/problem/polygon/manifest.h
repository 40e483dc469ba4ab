#pragma once

#include <pugixml.hpp>

#include "problem/problem.h"

namespace judge {

// A package's problem.xml. Every complaint about an element names its line.
class PolygonManifest {
 public:
  explicit PolygonManifest(const fs::path& folder);

  [[nodiscard]] pugi::xml_node root() const { return document_.child("problem"); }
  [[nodiscard]] Place place_of(pugi::xml_node element) const;
  [[noreturn]] void fail(pugi::xml_node element, const Message& message,
                         const Message& cure = "download the package again") const;

  [[nodiscard]] double number(pugi::xml_node element, const char* text, double least, double most) const;
  // A path in the package, whether or not the file is there.
  [[nodiscard]] fs::path inside(pugi::xml_node element, const std::string& name) const;
  // The file that the element's `path` names.
  [[nodiscard]] fs::path file_of(pugi::xml_node element) const;

 private:
  fs::path folder_;
  std::string text_;
  pugi::xml_document document_;
};

// tests.cpp. The tests, what must be made of them, and their points.
// Whether each test of `testset` is in `whole` too: as the same command, or as the same file.
bool is_part_of(const PolygonManifest& manifest, pugi::xml_node testset, pugi::xml_node whole);
void read_polygon_tests(const PolygonManifest& manifest, pugi::xml_node testset, Problem& problem);

// points.cpp. `names` has the name of each test, in Polygon's order.
void read_polygon_points(const PolygonManifest& manifest, pugi::xml_node testset, const Strings& names,
                         Problem& problem);

}  // namespace judge
