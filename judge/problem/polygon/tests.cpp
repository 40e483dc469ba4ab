#include <iomanip>
#include <regex>
#include <sstream>

#include "base/formats/yaml_writer.h"
#include "problem/polygon/manifest.h"

namespace judge {
namespace {

// The patterns are printf's, as in tests/%02d.a.
fs::path path_for(const PolygonManifest& manifest, pugi::xml_node testset, const char* pattern_name,
                  std::size_t number) {
  static const std::regex place(R"(([^%]{0,200})%0?(\d?)d([^%]{0,200}))");
  const std::string pattern(trim(testset.child_value(pattern_name)));
  std::smatch parts;
  if (!std::regex_match(pattern, parts, place))
    manifest.fail(testset, {R"(its <{}> is "{}", and not like tests/%02d)", pattern_name, pattern});
  return manifest.inside(testset, fmt::format("{}{:0{}}{}", parts.str(1), number,
                                              parse_number<int>(parts.str(2)).value_or(1), parts.str(3)));
}

// For each test, its command, or else the digest of its input.
std::set<std::string> makings_of(const PolygonManifest& manifest, pugi::xml_node testset) {
  std::set<std::string> makings;
  std::size_t number = 0;
  for (const pugi::xml_node test : testset.child("tests").children("test")) {
    ++number;
    if (!test.attribute("cmd").empty()) {
      makings.insert(key_for(test.attribute("cmd").as_string(), test.attribute("from-file").as_string()));
      continue;
    }
    const fs::path input =
        testset.child("input-path-pattern").empty() ? "" : path_for(manifest, testset, "input-path-pattern", number);
    makings.insert(fs::is_regular_file(input) ? digest_of(Fd::for_reading(input)) : input.string());
  }
  return makings;
}

class PolygonTests {
 public:
  PolygonTests(const PolygonManifest& manifest, pugi::xml_node testset, Problem& problem)
      : manifest_(manifest), testset_(testset), problem_(problem) {}

  void read() {
    const auto elements = testset_.child("tests").children("test");
    const std::vector<pugi::xml_node> tests(elements.begin(), elements.end());
    const pugi::xml_node count = testset_.child("test-count");
    if (!count.empty() && count.text().as_ullong() != tests.size())
      manifest_.fail(count, {"it counts {} tests, but lists {}", trim(count.child_value()), tests.size()});
    const std::size_t digits = std::max<std::size_t>(2, std::to_string(tests.size()).size());
    Strings names(tests.size());
    for (const bool samples : {true, false}) {
      for (std::size_t i = 0; i < tests.size(); ++i) {
        if (tests[i].attribute("sample").as_bool() != samples) continue;
        names[i] = fmt::format("{}/{:0{}}", samples ? "sample" : "secret", i + 1, digits);
        add(tests[i], i + 1, names[i]);
      }
    }
    problem_.unmade.tidies_spaces =
        !manifest_.root().select_node("properties/property[@name='tests-wellformed'][@value='true']").node().empty();
    read_polygon_points(manifest_, testset_, names, problem_);
  }

 private:
  fs::path unmade_file(std::size_t number, const char* extension) {
    std::shared_ptr<TempDir>& folder = problem_.unmade.folder;
    if (!folder) folder = std::make_shared<TempDir>();
    return *folder / fmt::format("{:02}{}", number, extension);
  }

  void add(pugi::xml_node element, std::size_t number, const std::string& name) {
    Test test{name, path_for(manifest_, testset_, "input-path-pattern", number),
              path_for(manifest_, testset_, "answer-path-pattern", number)};
    Strings arguments{"--testset", testset_.attribute("name").as_string("tests")};
    if (!element.attribute("group").empty()) append(arguments, {"--group", element.attribute("group").value()});
    test.settings.input_validator_arguments =
        Yaml::parse(YamlOut::map({{"args", arguments}}).text(), "problem.xml")["args"];
    test.settings.full_feedback = test.is_sample();
    const std::size_t index = problem_.tests.size();
    const fs::path shown = problem_.statement.parent_path() / fmt::format("example.{:02}", index + 1);
    if (test.is_sample() && !problem_.statement.empty() && fs::exists(shown) && fs::exists(shown.string() + ".a"))
      std::tie(test.shown_input, test.shown_answer) = std::pair(shown, shown.string() + ".a");
    if (!fs::exists(test.input)) {
      if (element.attribute("cmd").empty())
        manifest_.fail(element, {"the package lacks {}", test.input.lexically_relative(problem_.folder).string()});
      run_for(element).outputs[index] = element.attribute("from-file").value();
      test.input = unmade_file(number, "");
    }
    if (!fs::exists(test.answer)) {
      if (problem_.examples.empty() || !problem_.examples.front().is_accepted())
        manifest_.fail(element, "its answer is missing, and there is no main solution to make it",
                       "download the full package");
      problem_.unmade.answers.push_back(index);
      test.answer = unmade_file(number, ".a");
    }
    problem_.tests.push_back(std::move(test));
  }

  // One run may write several tests.
  UnmadeTests::Run& run_for(pugi::xml_node test) {
    std::vector<UnmadeTests::Run>& runs = problem_.unmade.runs;
    const std::string command = test.attribute("cmd").value();
    if (const auto [known, is_new] = runs_.emplace(command, runs.size()); !is_new) return runs[known->second];
    std::istringstream words(command);
    std::string name;
    words >> name;
    UnmadeTests::Run& run = runs.emplace_back();
    for (std::string word; words >> std::quoted(word);) run.arguments.push_back(word);
    for (const pugi::xpath_node& source : manifest_.root().select_nodes("files/executables/executable/source")) {
      const fs::path path = source.node().attribute("path").value();
      if (path.stem() == name || path.filename() == name) run.generator = manifest_.file_of(source.node());
    }
    if (run.generator.empty())
      manifest_.fail(test, {R"(there is no generator "{}")", name}, "download the full package");
    return run;
  }

  const PolygonManifest& manifest_;
  pugi::xml_node testset_;
  Problem& problem_;
  std::map<std::string, std::size_t> runs_;  // By command.
};

}  // namespace

bool is_part_of(const PolygonManifest& manifest, pugi::xml_node testset, pugi::xml_node whole) {
  return std::ranges::includes(makings_of(manifest, whole), makings_of(manifest, testset));
}

void read_polygon_tests(const PolygonManifest& manifest, pugi::xml_node testset, Problem& problem) {
  PolygonTests(manifest, testset, problem).read();
}

}  // namespace judge
