#include "testing/browser.h"

#include <unistd.h>

namespace judge {

Browser::Browser(const fs::path& page) {
  Command command = words_of(
      "chromium --headless --disable-gpu --disable-quic --no-first-run --disable-background-networking "
      "--disable-component-update --disable-sync --remote-debugging-pipe");
  command.push_back("--user-data-dir=" + profile_.path().string());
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
  call("Page.navigate", {{"url", "file://" + page.string()}});
  evaluate(
      "new Promise((done) => document.readyState === 'complete' ? done(0) : addEventListener('load', () => done(0)))");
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
  Json request{{"id", ++calls_}, {"method", method}, {"params", parameters}};
  if (!session_.empty()) request["sessionId"] = session_;
  commands_.write(dump(request) + '\0');
  Json reply = receive();
  while (reply.value("id", 0) != calls_) reply = receive();
  if (reply.contains("error") || reply.at("result").contains("exceptionDetails"))
    throw Fault("{}: {}", method, dump(reply));
  return reply.at("result");
}

Json Browser::evaluate(const std::string& expression) {
  return call("Runtime.evaluate", {{"expression", expression}, {"returnByValue", true}, {"awaitPromise", true}})
      .at("result")
      .value("value", Json());
}

void Browser::press_enter() {
  call("Input.dispatchKeyEvent",
       {{"type", "keyDown"}, {"key", "Enter"}, {"text", "\r"}, {"windowsVirtualKeyCode", 13}});
}

}  // namespace judge
