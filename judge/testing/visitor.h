#pragma once

#include "testing/browser.h"
#include "testing/served.h"
#include "testing/workspace.h"

namespace judge {

// One person's browser, at a phone's width. Everything is done with the keyboard, but for choosing a file.
class Visitor : public Browser {
 public:
  explicit Visitor(std::string site);

  // Each page must also fit a phone, and keep to its policy.
  testing::AssertionResult shows(const std::string& text);
  // Whether axe-core finds nothing serious.
  testing::AssertionResult is_accessible();
  static fs::path axe_script() { return in_source("build-axe/axe.min.js"); }
  void sign_in(const std::string& token);
  // Tabs to the first link or button with this text, at or after `within`.
  void press(const std::string& text, const std::string& within = "body");
  void press_key(char key);
  void fill(const std::string& selector, const std::string& text);
  void click(const std::string& selector) {
    evaluate(fmt::format("document.querySelector({}).click()", dump(selector)));
  }
  void write_code(const std::string& text);  // In place of what the editor holds.
  void choose(const std::string& selector, const std::string& value);
  Json code() { return evaluate("document.querySelector('.box:not([hidden]) .CodeMirror').CodeMirror.getValue()"); }
  Json value_of(const std::string& selector);
  void set_offline(bool is_offline);

  bool checks_accessibility = false;  // In `shows`.

 private:
  std::string site_;
};

}  // namespace judge
