# Makes the target judge_<folder> from the source files below judge/<folder>. Its *_test.cpp files join the test program.
# A folder may include only the folders that it USES, and those must lie in a lower ROW; the build checks both.
function(judge_folder folder)
  cmake_parse_arguments(PARSE_ARGV 1 arg "HOT" "ROW" "USES;LIBRARIES")
  set(target judge_${folder})
  set(path ${PROJECT_SOURCE_DIR}/judge/${folder})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${path}/*.cpp ${path}/*.h)
  list(FILTER sources EXCLUDE REGEX "(_test|/main)\\.cpp$|/judge/[a-z]+/(launcher|starter|exported|runners)/")

  add_library(${target} STATIC ${sources})
  judge_common_settings(${target})
  judge_build_settings(${target} ${arg_HOT})
  set_target_properties(${target} PROPERTIES JUDGE_ROW ${arg_ROW})
  target_link_libraries(${target} PRIVATE ${arg_LIBRARIES})
  foreach(used IN LISTS arg_USES)
    get_target_property(row judge_${used} JUDGE_ROW)
    if(NOT row LESS arg_ROW)
      message(FATAL_ERROR "judge/${folder} (row ${arg_ROW}) may not use judge/${used} (row ${row})")
    endif()
    target_link_libraries(${target} PUBLIC judge_${used})
  endforeach()

  set(allowed ${folder} ${arg_USES})
  list(JOIN allowed "|" allowed)
  add_custom_command(TARGET ${target} PRE_LINK VERBATIM COMMAND ${CMAKE_COMMAND} "-Dfiles=${sources}"
                     "-Dallowed=${allowed}" -P ${PROJECT_SOURCE_DIR}/cmake/check_includes.cmake)
endfunction()

# The library headers that most files read.
set(common_headers algorithm atomic chrono condition_variable deque filesystem functional list map memory mutex numeric
                   optional random regex set span string thread variant vector fmt/format.h nlohmann/json.hpp)
list(TRANSFORM common_headers REPLACE "^(.+)$" "<\\1>")

# One precompiled copy of them serves every folder.
function(judge_precompile_headers)
  set(empty ${CMAKE_CURRENT_BINARY_DIR}/precompiled.cpp)
  file(CONFIGURE OUTPUT ${empty} CONTENT "")
  add_library(judge_precompiled OBJECT ${empty})
  target_link_libraries(judge_precompiled PRIVATE fmt::fmt Threads::Threads nlohmann_json::nlohmann_json)
  target_precompile_headers(judge_precompiled PRIVATE ${common_headers})
endfunction()

# For the program's own code. Only what is HOT, as it walks over test data, is worth the time that -O2 takes to compile.
function(judge_build_settings target is_hot)
  if(JUDGE_PRECOMPILE)
    target_precompile_headers(${target} REUSE_FROM judge_precompiled)
  endif()
  if(NOT is_hot AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    target_compile_options(${target} PRIVATE "$<$<CONFIG:Release>:-O1;-fno-inline-functions-called-once>")
  endif()
endfunction()

function(judge_common_settings target)
  target_include_directories(${target} PUBLIC ${PROJECT_SOURCE_DIR}/judge)
  target_link_libraries(${target} PUBLIC fmt::fmt Threads::Threads)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${JUDGE_UNITY} UNITY_BUILD_BATCH_SIZE 64)
  if(JUDGE_SANITIZE)
    target_compile_options(${target} PRIVATE -fsanitize=${JUDGE_SANITIZE} -fno-sanitize-recover=all)
    target_link_options(${target} PUBLIC -fsanitize=${JUDGE_SANITIZE})
  endif()
endfunction()
