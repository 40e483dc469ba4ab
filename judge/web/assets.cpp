#include "web/assets.h"

#include "base/store/resources.h"
#include "report/listing.h"
#include "report/statement/katex.h"

namespace judge {
namespace {

const std::map<std::string, std::string>& assets() {
  static const std::map<std::string, std::string> all{
      {"site.css",
       fmt::format("{}{}{}", resource("pages/style.css"), resource("pages/site.css"), resource("pages/marking.css"))},
      {"site.js", fmt::format("{}{}", resource("pages/site.js"), resource("pages/setup.js"))},
      {"lti.js", std::string(resource("pages/lti.js"))},
      {"highlight.js", with_language_modes()},
      {"editor.js", with_language_modes("codemirror/codemirror.js") + std::string(resource("pages/editor.js"))},
      {"editor.css", fmt::format("{}{}", resource("codemirror/codemirror.css"), resource("pages/editor.css"))},
      {"marking.js", fmt::format("{}{}", resource("pages/outbox.js"), resource("pages/marking.js"))},
      {"class.js", std::string(resource("pages/class.js"))},
      {"katex.css", katex_style()},
      {"katex.js", katex_script()}};
  return all;
}

}  // namespace

const std::string& assets_version() {
  static const std::string version = key_for(assets()).substr(0, 12);
  return version;
}

HttpResponse get_asset(RequestContext& context) {
  const auto found = assets().find(context.parts.at(0));
  if (found == assets().end()) throw not_found("file");
  return {Status::ok,
          found->first.ends_with(".css") ? "text/css; charset=utf-8" : "text/javascript; charset=utf-8",
          found->second,
          {{"Cache-Control", "max-age=31536000, immutable"}}};
}

}  // namespace judge
