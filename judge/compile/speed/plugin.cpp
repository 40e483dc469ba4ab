#include "compile/speed/plugin.h"

#include "base/store/resources.h"

namespace judge {
namespace {

constexpr const char* plugin_name = "judge_instantiate.so";

// It compiles only if `defines` has been instantiated by the time that its last line is read.
constexpr std::string_view probe = R"(auto defined(struct Tag*);
template <class T> struct Definer { friend auto defined(Tag*) { return T(); } };
template <class T> void defines() { Definer<T>(); }
inline void use() { defines<int>(); }
#pragma judge_instantiate
decltype(defined(nullptr)) known;
)";

}  // namespace

fs::path InstantiationPlugin::path() {
  const std::optional<TempDir>& folder = folder_.get([this] {
    const std::string source(resource("runners/judge_instantiate.cpp"));
    return toolchain_runner_.folder_with(
        {plugin_name}, key_for(source, toolchain_runner_.toolchain.digest), [&](const fs::path& place) {
          write_files(place, {{"plugin.cpp", source}, {"probe.cpp", std::string(probe)}});
          return toolchain_runner_.run(place, {"{tool}", "-shared", "-fPIC", "-fno-exceptions", "-nostdlib", "-o",
                                               plugin_name, "plugin.cpp"}) &&
                 toolchain_runner_.run(place, {"{tool}", "-std=gnu++20", "-fsyntax-only",
                                               "-fplugin=" + (place / plugin_name).string(), "probe.cpp"});
        });
  });
  return folder ? *folder / plugin_name : fs::path();
}

}  // namespace judge
