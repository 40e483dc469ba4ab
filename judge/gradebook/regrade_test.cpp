// A regrade after any change of a setting must give what judging anew gives.

#include <regex>

#include "source/language.h"
#include "testing/workspace.h"

namespace judge {
namespace {

// The settings are written as JSON, which is YAML too, and each change is a merge patch.
Json changes_in(const std::string& file) {
  return Json::parse(read_file(in_source("testdata/regrade/changes.json"))).at(file);
}

// Removes from `keys` each key of the schema that `value` sets.
void cross_off(const Json& root, const Json& schema, const Json& value, std::map<const Json*, std::string>& keys) {
  if (!schema.is_object()) return;
  if (schema.contains("$ref"))
    cross_off(root, root.at(Json::json_pointer(schema.at("$ref").get<std::string>().substr(1))), value, keys);
  for (std::size_t i = 0; schema.contains("anyOf") && i < schema.at("anyOf").size(); ++i)
    cross_off(root, schema.at("anyOf").at(i), value, keys);
  if (!value.is_structured()) return;
  for (const auto& [key, inner] : value.items()) {
    const bool is_named = value.is_object() && schema.contains("properties") && schema.at("properties").contains(key);
    const char* rest = value.is_array() ? "items" : "additionalProperties";
    if (!is_named && !schema.contains(rest)) continue;
    const Json& part = is_named ? schema.at("properties").at(key) : schema.at(rest);
    keys.erase(&part);
    cross_off(root, part, inner, keys);
  }
}

void list_keys(const Json& schema, const std::string& path, std::map<const Json*, std::string>& keys) {
  if (!schema.is_structured()) return;
  for (const auto& [key, inner] : schema.items()) {
    if (path.ends_with("/properties")) keys[&inner] = fmt::format("{}/{}", path, key);
    list_keys(inner, fmt::format("{}/{}", path, key), keys);
  }
}

Strings keys_not_changed(const std::string& schema_name, const Strings& files) {
  const Json schema = Json::parse(read_file(in_source("schemas/" + schema_name + ".schema.json")));
  std::map<const Json*, std::string> keys;
  list_keys(schema, "", keys);
  for (const std::string& file : files) {
    for (const Json& change : changes_in(file)) cross_off(schema, schema, change, keys);
  }
  Strings left;
  for (const auto& [node, path] : keys) left.push_back(path);
  return left;
}

TEST(Regrade, EveryKeyHasAChange) {
  const char* const cure = "add a change of it to testdata/regrade/changes.json";
  EXPECT_THAT(keys_not_changed("assignment", {"hw.yaml"}), IsEmpty()) << cure;
  EXPECT_THAT(keys_not_changed("judge", {"p/judge.yaml", "scripted/judge.yaml"}), IsEmpty()) << cure;
  const std::string table = dump(changes_in("config/judge/languages.yaml"));
  for (const std::string& key : LanguageTable::row_keys()) EXPECT_THAT(table, HasSubstr('"' + key + "\":")) << cure;
}

class Regrades : public testing::TestWithParam<std::string> {
 protected:
  // All that people get, without what is measured.
  [[nodiscard]] std::string graded(const std::string& out, const Strings& flags = {}) const {
    Strings arguments{"grade", "hw.yaml", "class", "--out", out, "--quiet"};
    append(arguments, flags);
    const Ran ran = space.judge(arguments);
    EXPECT_TRUE(ends(ran, 0));
    std::string text;
    for (const fs::path& file : files_below(space / out)) {
      if (has(Strings{".txt", ".csv"}, file.extension().native())) text += space.read(out / file);
    }
    static const std::regex measured(R"( *[\d.]+ (s|ms|MiB|KiB)\b)");
    return std::regex_replace(text, measured, "");
  }

  Workspace space;
};

TEST_P(Regrades, GiveWhatFreshGives) {
  space.copy("testdata/regrade", ".");
  if (GetParam().starts_with("scripted/")) space.write("hw.yaml", "problems: [scripted]\n");
  const Json settings = Json::parse(space.read(GetParam()));
  const std::string before = graded("first");
  int noticed = 0;
  for (const Json& change : changes_in(GetParam())) {
    SCOPED_TRACE(dump(change));
    Json changed = settings;
    changed.merge_patch(change);
    space.write(GetParam(), dump(changed));
    for (const char* folder : {"again", "fresh"}) fs::remove_all(space / folder);
    fs::copy(space / "first", space / "again", fs::copy_options::recursive);
    const std::string regraded = graded("again");
    EXPECT_EQ(regraded, graded("fresh", {"--fresh"}));
    noticed += static_cast<int>(regraded != before);
  }
  EXPECT_GE(noticed, 5) << "the class is too dull to show a stale result";
}

INSTANTIATE_TEST_SUITE_P(AfterAChangeTo, Regrades,
                         testing::Values("hw.yaml", "p/judge.yaml", "scripted/judge.yaml", "p/problem.yaml",
                                         "config/judge/languages.yaml"),
                         [](const auto& file) {
                           return file.param.starts_with("scripted/") ? "autograder"
                                                                      : fs::path(file.param).stem().string();
                         });

}  // namespace
}  // namespace judge
