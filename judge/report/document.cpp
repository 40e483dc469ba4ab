#include "report/document.h"

#include "sandbox/sandbox.h"

namespace judge {
namespace {

// The same JSON, but GitHub's runner finds no command in it.
std::string inert_dump(const Json& json) { return replace_all(dump(json), "##[", R"(##\u005b)"); }

}  // namespace

void write_document(const Sink& sink, std::optional<Isolation> isolation, const std::vector<const Result*>& results,
                    const Json& more) {
  sink(fmt::format("{{\n\"format\": {},\n\"isolation\": {},\n\"results\": [", results_format,
                   dump(isolation ? Json(name_of(*isolation)) : Json())));
  for (std::size_t i = 0; i < results.size(); ++i) sink((i == 0 ? "\n" : ",\n") + inert_dump(*results[i]));
  sink("\n]");
  for (const auto& entry : more.items()) sink(fmt::format(",\n{}: {}", dump(entry.key()), inert_dump(entry.value())));
  sink("\n}\n");
}

}  // namespace judge
