#include "testing/visitor.h"

namespace judge {

Visitor::Visitor(std::string site) : site_(std::move(site)) {
  call("Emulation.setDeviceMetricsOverride",
       {{"width", 390}, {"height", 800}, {"deviceScaleFactor", 1}, {"mobile", false}});
  call("Emulation.setFocusEmulationEnabled", {{"enabled", true}});
  call("Page.enable", Json::object());
  call("Page.addScriptToEvaluateOnNewDocument",
       {{"source",
         "addEventListener('securitypolicyviolation', () => { window.broken = true; });"
         "addEventListener('error', () => { window.broken = true; });"}});
}

testing::AssertionResult Visitor::shows(const std::string& text) {
  if (!eventually([&] { return holds(fmt::format("document.body.innerText.includes({})", dump(text))); }))
    return testing::AssertionFailure() << "the page has no " << text << ":\n"
                                       << evaluate("document.body.innerText").get<std::string>();
  if (!holds("!window.broken && document.documentElement.scrollWidth <= innerWidth && "
             "!document.querySelector('img[onerror]')"))
    return testing::AssertionFailure() << "it is broken or too wide: " << evaluate("location.href");
  return checks_accessibility ? is_accessible() : testing::AssertionSuccess();
}

testing::AssertionResult Visitor::is_accessible() {
  if (!fs::exists(axe_script())) return testing::AssertionSuccess();
  if (!holds("window.axe")) evaluate(read_file(axe_script()) + ";0");
  const Json faults = evaluate(
      "axe.run({preload: false}).then(({violations}) => violations.filter(({impact}) => ['serious', "
      "'critical'].includes(impact))"
      ".map(({id, nodes}) => `${location.pathname}: ${id} at ${nodes[0].html}`))");
  return faults.empty() ? testing::AssertionSuccess() : testing::AssertionFailure() << dump(faults);
}

void Visitor::write_code(const std::string& text) {
  evaluate("document.querySelector('.box:not([hidden]) .CodeMirror textarea').focus()");
  call("Input.dispatchKeyEvent",
       {{"type", "keyDown"}, {"key", "a"}, {"windowsVirtualKeyCode", 'A'}, {"modifiers", 2}});  // Ctrl-A
  type(text);
  EXPECT_TRUE(eventually([&] {
    return looks_into_frame ? holds(fmt::format("document.body.innerText.includes({})", dump(text))) : code() == text;
  }));
}

void Visitor::choose(const std::string& selector, const std::string& value) {
  evaluate(
      fmt::format("{{ const list = document.querySelector({}); list.value = {}; list.dispatchEvent(new Event('input', "
                  "{{bubbles: true}})); }}",
                  dump(selector), dump(value)));
}

void Visitor::sign_in(const std::string& token) {
  open("about:blank");
  open(site_ + "/signin#" + token);
}

void Visitor::press(const std::string& text, const std::string& within) {
  const std::string is_there =
      fmt::format("document.activeElement.matches({}) && document.activeElement.textContent.trim() === {}",
                  dump(within + " :is(a, button, summary)"), dump(text));
  for (int tabs = 0; !holds(is_there); ++tabs) {
    ASSERT_LT(tabs, 200) << "the keyboard does not reach " << text;
    if (holds("document.activeElement.closest('.CodeMirror')"))
      call("Input.dispatchKeyEvent", {{"type", "keyDown"}, {"key", "Escape"}, {"windowsVirtualKeyCode", 27}});
    press_tab();
  }
  press_enter();
}

void Visitor::press_key(char key) {
  call("Input.dispatchKeyEvent", {{"type", "keyDown"}, {"key", std::string{key}}, {"text", std::string{key}}});
}

void Visitor::fill(const std::string& selector, const std::string& text) {
  evaluate(fmt::format("document.querySelector({0}).focus(); document.querySelector({0}).select()", dump(selector)));
  type(text);
}

Json Visitor::value_of(const std::string& selector) {
  return evaluate(fmt::format("document.querySelector({}).value", dump(selector)));
}

void Visitor::set_offline(bool is_offline) {
  call("Network.enable", Json::object());
  call("Network.emulateNetworkConditions",
       {{"offline", is_offline}, {"latency", 0}, {"downloadThroughput", -1}, {"uploadThroughput", -1}});
}

}  // namespace judge
