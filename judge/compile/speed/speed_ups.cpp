#include "compile/speed/speed_ups.h"

namespace judge {

Strings SpeedUps::linker_flags() {
  if (fs::exists("/usr/bin/ld.mold"))
    return {"-fuse-ld=mold", "-fno-use-linker-plugin", "-Wl,--no-threads,--no-fork,--build-id=none"};
  if (fs::exists("/usr/bin/ld.gold")) return {"-fuse-ld=gold", "-fno-use-linker-plugin", "-Wl,--build-id=none"};
  return {};
}

Precompiled* SpeedUps::precompiled_for(const Recipe& recipe) {
  const Language language = recipe.language.without_allowance();
  if (language.precompile.empty() || !are_wanted()) return nullptr;
  const std::string pragmas = leading_pragmas(recipe.only_source());
  const bool instantiates = std::ranges::none_of(recipe.layout.files, [&](const NamedFile& file) {
    return language.owns(file.name) && adds_to_the_library(file.content);
  });
  return &precompiled_.get(key_for(language, pragmas, instantiates), [&] {
    return Precompiled(toolchain_runner_for_(language), pragmas, instantiates ? &plugin_for(language) : nullptr);
  });
}

InstantiationPlugin& SpeedUps::plugin_for(const Language& language) {
  const ToolchainRunner toolchain_runner = toolchain_runner_for_(language);
  return plugins_.get(toolchain_runner.toolchain.digest, [&] { return InstantiationPlugin(toolchain_runner); });
}

ClassArchives* SpeedUps::archives_for(const Language& language, const JavaLibrary& library) {
  if (!language.class_archives || !are_wanted()) return nullptr;
  const ToolchainRunner toolchain_runner = toolchain_runner_for_(language);
  return &archives_.get(key_for(toolchain_runner.toolchain.digest, library.class_path),
                        [&] { return ClassArchives(toolchain_runner, library); });
}

WarmCompiler* SpeedUps::warm_compiler_for(const Language& language) {
  if (!language.class_archives || !are_wanted()) return nullptr;
  const ToolchainRunner toolchain_runner = toolchain_runner_for_(language);
  return &warm_compilers_.get(
      key_for(toolchain_runner.toolchain.digest, language.compile, language.needs, language.environment),
      [&] { return WarmCompiler(toolchain_runner); });
}

std::string SpeedUps::in_words(const Language& language) {
  if (ClassArchives* archives = archives_for(language))
    return archives->flags().folder.empty() ? "no class-data archives yet" : "class-data archives";
  if (language.precompile.empty() || !are_wanted()) return {};
  return plugin_for(language).path().empty()
             ? "precompiled headers, without the plugin that instantiates their templates"
             : "precompiled headers, with their templates instantiated";
}

}  // namespace judge
