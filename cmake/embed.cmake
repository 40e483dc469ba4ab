# Builds files into `target`, where base/store/resources.h finds them. Each further argument is NAME=PATH.
function(judge_embed target)
  set(assembly "")
  set(table "")
  set(paths "")
  set(index 0)
  foreach(pair IN LISTS ARGN)
    string(REGEX MATCH "^([^=]+)=(.+)$" pair "${pair}")
    set(symbol judge_resource_${index})
    string(APPEND assembly "asm(R\"(.pushsection .rodata\n${symbol}: .incbin \"${CMAKE_MATCH_2}\"\n"
           "${symbol}_end:\n.popsection)\");\n"
           "extern \"C\" [[gnu::visibility(\"hidden\")]] const char ${symbol}[], ${symbol}_end[];\n")
    string(APPEND table "      {\"${CMAKE_MATCH_1}\", {${symbol}, ${symbol}_end}},\n")
    list(APPEND paths ${CMAKE_MATCH_2})
    math(EXPR index "${index} + 1")
  endforeach()
  set(generated ${CMAKE_CURRENT_BINARY_DIR}/embedded.cpp)
  file(CONFIGURE OUTPUT ${generated} @ONLY CONTENT [=[
#include "base/store/resources.h"
@assembly@
const std::vector<judge::Resource>& judge::resources() {
  static const std::vector<Resource> all{
@table@  };
  return all;
}
std::string_view judge::version() { return "@PROJECT_VERSION@"; }
]=])
  target_sources(${target} PRIVATE ${generated})
  set_source_files_properties(${generated} PROPERTIES OBJECT_DEPENDS "${paths}" SKIP_UNITY_BUILD_INCLUSION ON
                              SKIP_PRECOMPILE_HEADERS ON)
endfunction()
