#include "queue/broker.h"

#include <nats/nats.h>

#include "base/os/process.h"
#include "base/units.h"
#include "http/late_library.h"

namespace judge {
namespace {

// Its file is named after its release, as its structs change from one to the next.
const std::string nats_release = fmt::format("{}.{}", NATS_VERSION_MAJOR, NATS_VERSION_MINOR);
const std::string nats_file = "libnats.so." + nats_release;
const std::string nats_package = "libnats" + nats_release;
const LateLibrary nats_library{nats_file.c_str(), nats_package.c_str()};

#define JUDGE_NATS(name) JUDGE_LATE(nats_library, name)

constexpr std::chrono::milliseconds broker_patience = 2s;
constexpr std::chrono::nanoseconds message_life = 30s;
constexpr std::chrono::nanoseconds unread_mailbox_life = 1min;

void check_nats(natsStatus status, const char* doing) {
  if (status == NATS_OK) return;
  const char* detail = JUDGE_NATS(nats_GetLastError)(nullptr);
  throw Fault("cannot {}: {}", doing, detail != nullptr ? detail : JUDGE_NATS(natsStatus_GetText)(status));
}

void set_credentials(natsOptions* options, const std::string& url) {
  const char* doing = "use the credentials for NATS";
  const std::string user = environment("NATS_USER");
  const std::string file = environment("NATS_CREDS");
  const std::string trusted = environment("NATS_CA");
  if (!user.empty())
    check_nats(JUDGE_NATS(natsOptions_SetUserInfo)(options, user.c_str(), environment("NATS_PASSWORD").c_str()), doing);
  if (!file.empty())
    check_nats(JUDGE_NATS(natsOptions_SetUserCredentialsFromFiles)(options, file.c_str(), nullptr), doing);
  if (url.starts_with("tls:") || !trusted.empty()) check_nats(JUDGE_NATS(natsOptions_SetSecure)(options, true), doing);
  if (!trusted.empty()) check_nats(JUDGE_NATS(natsOptions_LoadCATrustedCertificates)(options, trusted.c_str()), doing);
}

}  // namespace

struct Broker::Handles {
  Handles() = default;
  Handles(Handles&&) = delete;
  ~Handles() {
    if (options == nullptr) return;  // The library may be missing.
    JUDGE_NATS(natsConnection_Close)(connection);
    JUDGE_NATS(natsSubscription_Destroy)(mailbox);
    JUDGE_NATS(jsCtx_Destroy)(context);
    JUDGE_NATS(natsConnection_Destroy)(connection);
    JUDGE_NATS(natsOptions_Destroy)(options);
  }

  natsOptions* options = nullptr;
  natsConnection* connection = nullptr;
  jsCtx* context = nullptr;
  natsSubscription* mailbox = nullptr;
};

Broker::Broker(const std::string& url, std::string stream)
    : stream_(std::move(stream)), handles_(std::make_unique<Handles>()) {
  Handles& own = *handles_;
  const char* doing = "connect to NATS";
  check_nats(JUDGE_NATS(natsOptions_Create)(&own.options), doing);
  check_nats(JUDGE_NATS(natsOptions_SetURL)(own.options, url.c_str()), doing);
  check_nats(JUDGE_NATS(natsOptions_SetAllowReconnect)(own.options, false), doing);
  check_nats(JUDGE_NATS(natsOptions_SetSendAsap)(own.options, true), doing);
  set_credentials(own.options, url);
  check_nats(JUDGE_NATS(natsConnection_Connect)(&own.connection, own.options), doing);

  doing = "make a stream on NATS, which needs --jetstream";
  jsOptions waiting{.Wait = broker_patience.count()};
  check_nats(JUDGE_NATS(natsConnection_JetStream)(&own.context, own.connection, &waiting), doing);
  const std::string mailboxes = stream_ + ".*";
  const char* subject = mailboxes.c_str();
  jsStreamConfig config;
  JUDGE_NATS(jsStreamConfig_Init)(&config);
  config.Name = stream_.c_str();
  config.Subjects = &subject;
  config.SubjectsLen = 1;
  config.Retention = js_WorkQueuePolicy;
  config.Storage = js_MemoryStorage;
  config.MaxAge = message_life.count();
  check_nats(JUDGE_NATS(js_AddStream)(nullptr, own.context, &config, nullptr, nullptr), doing);
}

Broker::~Broker() = default;

void Broker::send(const std::string& mailbox, const std::string& text) {
  check_nats(JUDGE_NATS(js_Publish)(nullptr, handles_->context, (stream_ + "." + mailbox).c_str(), text.data(),
                                    static_cast<int>(text.size()), nullptr, nullptr),
             "send a job to NATS");
}

void Broker::open_mailbox(const std::string& mailbox) {
  jsSubOptions options;
  JUDGE_NATS(jsSubOptions_Init)(&options);
  options.Stream = stream_.c_str();
  options.Config.InactiveThreshold = unread_mailbox_life.count();
  check_nats(JUDGE_NATS(js_PullSubscribe)(&handles_->mailbox, handles_->context, (stream_ + "." + mailbox).c_str(),
                                          mailbox.c_str(), nullptr, &options, nullptr),
             "subscribe to NATS");
}

std::optional<std::string> Broker::receive() {
  const char* doing = "take a job from NATS";
  natsMsgList messages{};
  const natsStatus status =
      JUDGE_NATS(natsSubscription_Fetch)(&messages, handles_->mailbox, 1, broker_patience.count(), nullptr);
  if (status == NATS_TIMEOUT) {
    // A mailbox that is gone is as silent as an empty one.
    jsConsumerInfo* found = nullptr;
    check_nats(JUDGE_NATS(natsSubscription_GetConsumerInfo)(&found, handles_->mailbox, nullptr, nullptr), doing);
    JUDGE_NATS(jsConsumerInfo_Destroy)(found);
    return std::nullopt;
  }
  check_nats(status, doing);
  natsMsg* message = *messages.Msgs;
  std::string text(JUDGE_NATS(natsMsg_GetData)(message),
                   static_cast<std::size_t>(JUDGE_NATS(natsMsg_GetDataLength)(message)));
  JUDGE_NATS(natsMsg_Ack)(message, nullptr);
  JUDGE_NATS(natsMsgList_Destroy)(&messages);
  return text;
}

}  // namespace judge
