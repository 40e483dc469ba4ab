#pragma once

#include "testing/browser.h"
#include "testing/served.h"

namespace judge {

// One person's browser, at a phone's width. Everything is done with the keyboard, but for choosing a file.
class Visitor : public Browser {
 public:
  explicit Visitor(std::string site);

  // Each page must also fit a phone, and keep to its policy.
  testing::AssertionResult shows(const std::string& text);
  void sign_in(const std::string& token);
  // Tabs to the first link or button with this text, at or after `within`.
  void press(const std::string& text, const std::string& within = "body");
  void press_key(char key);
  void fill(const std::string& selector, const std::string& text);
  void click(const std::string& selector) {
    evaluate(fmt::format("document.querySelector({}).click()", dump(selector)));
  }
  Json value_of(const std::string& selector);
  void set_offline(bool is_offline);

 private:
  std::string site_;
};

}  // namespace judge
