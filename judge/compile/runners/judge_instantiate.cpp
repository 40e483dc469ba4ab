// A plugin for g++ that adds `#pragma judge_instantiate`. As the last line of a header that is being precompiled, it
// instantiates the templates that the header's own code uses, which g++ would otherwise do anew for every source.
// What it needs of cc1plus is declared here, so that GCC's plugin headers need not be installed.

// NOLINTBEGIN(readability-identifier-naming): the names are GCC's.
struct cpp_reader;
enum insert_option { NO_INSERT };

void instantiate_pending_templates(int retries);
void c_register_pragma(const char* space, const char* name, void (*handler)(cpp_reader*));

extern "C" {

int get_named_event_id(const char* name, insert_option insert);
void register_callback(const char* plugin, int event, void (*callback)(void*, void*), void* data);

// GCC loads a plugin only if it has this symbol.
int plugin_is_GPL_compatible;

int plugin_init(void* /*arguments*/, void* /*version*/) {
  const auto add_pragma = [](void* /*event*/, void* /*data*/) {
    c_register_pragma(nullptr, "judge_instantiate", [](cpp_reader* /*reader*/) { instantiate_pending_templates(0); });
  };
  register_callback("judge_instantiate", get_named_event_id("PLUGIN_PRAGMAS", NO_INSERT), add_pragma, nullptr);
  return 0;
}
}
// NOLINTEND(readability-identifier-naming)
