#pragma once

#include "testing/workspace.h"

namespace judge {

// One page in a headless Chromium, driven over the DevTools pipe.
class Browser {
 public:
  Browser();
  explicit Browser(const fs::path& page) : Browser() { open("file://" + page.string()); }

  void open(const std::string& url);

  // The value of a JavaScript expression.
  Json evaluate(const std::string& expression);
  // Whether it is true of a page that has loaded. While one page gives way to another, nothing is.
  bool holds(const std::string& expression);
  void type(const std::string& text) { call("Input.insertText", {{"text", text}}); }
  void press_enter();
  void press_tab();
  void choose_file(const std::string& selector, const fs::path& file);
  Json call(const std::string& method, const Json& parameters);

  bool looks_into_frame = false;  // Expressions are about the page's frame, if it has one.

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
