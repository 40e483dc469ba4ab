#include "testing/browser.h"

#include <unistd.h>

#include <thread>

namespace judge {

Browser::Browser() {
  Command command = words_of(
      "chromium --headless --disable-gpu --disable-quic --no-first-run --disable-background-networking "
      "--disable-component-update --disable-sync --no-proxy-server  --remote-debugging-pipe");
  command.push_back("--user-data-dir=" + profile_.path().string());
  command.emplace_back("--enable-features=BackForwardCache,CacheControlNoStoreEnterBackForwardCache:level/restore");
  // Third-party cookies are blocked. Frames of other sites stay in the page's process, where `evaluate` reaches them.
  write_file(profile_ / "Default/Preferences", R"({"profile": {"cookie_controls_mode": 1}})");
  command.emplace_back("--disable-site-isolation-trials");
  if (is_root()) command.emplace_back("--no-sandbox");  // Chromium refuses to start as root otherwise.
  {
    Fd its_input;
    Fd its_output;
    std::tie(its_input, commands_) = Fd::pipe();
    std::tie(replies_, its_output) = Fd::pipe();
    process_.emplace(command, std::vector{-1, -1, -1, its_input.get(), its_output.get()});
  }
  const Json target = call("Target.createTarget", {{"url", "about:blank"}}).at("targetId");
  session_ = call("Target.attachToTarget", {{"targetId", target}, {"flatten", true}}).at("sessionId");
}

void Browser::open(const std::string& url) {
  call("Page.navigate", {{"url", url}});
  for (int tries = 0; !holds("true"); ++tries) {
    if (tries == 6000) throw Fault("{} does not load", url);
    std::this_thread::sleep_for(10ms);
  }
}

Json Browser::receive() {
  for (char buffer[4096]; !has(unread_, '\0');) {
    const ssize_t size = ::read(replies_.get(), buffer, sizeof buffer);
    if (size <= 0) throw Fault("chromium has gone");
    unread_.append(buffer, static_cast<std::size_t>(size));
  }
  const std::string message = unread_.substr(0, unread_.find('\0'));
  unread_.erase(0, message.size() + 1);
  return Json::parse(message);
}

Json Browser::call(const std::string& method, const Json& parameters) {
  const int id = ++calls_;
  Json request{{"id", id}, {"method", method}, {"params", parameters}};
  if (!session_.empty()) request["sessionId"] = session_;
  commands_.write(dump(request) + '\0');
  Json reply = receive();
  while (reply.value("id", 0) != id) {
    if (reply.value("method", "") == "Page.javascriptDialogOpening")  // It would hold the call up for ever.
      commands_.write(dump(Json{{"id", ++calls_},
                                {"method", "Page.handleJavaScriptDialog"},
                                {"params", {{"accept", true}}},
                                {"sessionId", session_}}) +
                      '\0');
    reply = receive();
  }
  if (reply.contains("error") || reply.at("result").contains("exceptionDetails"))
    throw Fault("{}: {}", method, dump(reply));
  return reply.at("result");
}

Json Browser::evaluate(const std::string& expression) {
  Json request{{"expression", expression}, {"returnByValue", true}, {"awaitPromise", true}};
  const Json tree = looks_into_frame ? call("Page.getFrameTree", Json::object()).at("frameTree") : Json();
  if (tree.contains("childFrames"))
    request["contextId"] =
        call("Page.createIsolatedWorld", {{"frameId", tree["childFrames"][0]["frame"]["id"]}, {"worldName", "test"}})
            .at("executionContextId");
  return call("Runtime.evaluate", request).at("result").value("value", Json());
}

bool Browser::holds(const std::string& expression) {
  try {
    return evaluate(fmt::format("document.readyState === 'complete' && Boolean({})", expression)) == true;
  } catch (const Fault&) {
    return false;
  }
}

void Browser::choose_file(const std::string& selector, const fs::path& file) {
  const Json chooser =
      call("Runtime.evaluate", {{"expression", fmt::format("document.querySelector({})", dump(selector))}});
  call("DOM.setFileInputFiles", {{"objectId", chooser.at("result").at("objectId")}, {"files", {file.string()}}});
}

void Browser::press_tab() {
  call("Input.dispatchKeyEvent", {{"type", "keyDown"}, {"key", "Tab"}, {"windowsVirtualKeyCode", 9}});
}

void Browser::press_enter() {
  call("Input.dispatchKeyEvent",
       {{"type", "keyDown"}, {"key", "Enter"}, {"text", "\r"}, {"windowsVirtualKeyCode", 13}});
}

}  // namespace judge
