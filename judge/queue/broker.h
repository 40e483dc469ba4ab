#pragma once

#include <memory>
#include <optional>
#include <string>

namespace judge {

// A connection to NATS, with one server's JetStream stream. That holds a mailbox for each worker, and is kept only in
// memory. After a Fault, make a new Broker, which also makes again whatever NATS has lost. For one thread at a time.
class Broker {
 public:
  // $NATS_USER and $NATS_PASSWORD, or the file $NATS_CREDS, say who we are. $NATS_CA is a file of certificates to
  // trust.
  Broker(const std::string& url, std::string stream);
  Broker(Broker&&) = delete;
  ~Broker();

  void send(const std::string& mailbox, const std::string& text);
  void open_mailbox(const std::string& mailbox);
  // Waits a moment for the next message of that mailbox.
  std::optional<std::string> receive();

 private:
  struct Handles;

  const std::string stream_;
  const std::unique_ptr<Handles> handles_;
};

}  // namespace judge
