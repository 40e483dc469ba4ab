#pragma once

#include "testing/workspace.h"

namespace judge {

// One page in a headless Chromium, driven over the DevTools pipe.
class Browser {
 public:
  explicit Browser(const fs::path& page);

  // The value of a JavaScript expression.
  Json evaluate(const std::string& expression);
  void type(const std::string& text) { call("Input.insertText", {{"text", text}}); }
  void press_enter();
  Json call(const std::string& method, const Json& parameters);

 private:
  Json receive();

  TempDir profile_;
  Fd commands_;
  Fd replies_;
  std::optional<Child> process_;
  std::string session_;
  std::string unread_;
  int calls_ = 0;
};

}  // namespace judge
