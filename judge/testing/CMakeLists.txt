# One program holds every test. Its files are compiled as four units, since reading the libraries' headers takes most of
# the time of each, for the compiler and for clang-tidy.
file(GLOB sources CONFIGURE_DEPENDS ../*/*_test.cpp ../*/*/*_test.cpp ${PROJECT_SOURCE_DIR}/reference/*_test.cpp *.cpp)
foreach(source IN LISTS sources)
  cmake_path(NORMAL_PATH source OUTPUT_VARIABLE path)
  file(RELATIVE_PATH path ${PROJECT_SOURCE_DIR} ${path})
  if(path MATCHES "^judge/(assignment|lms|intake|gradebook|cluster)/")
    set(unit classes)
  elseif(path MATCHES "^judge/(grammar|problem|testgen|verify|exchange)/")
    set(unit problems)
  elseif(path MATCHES "^judge/(sandbox|source|compile|unit|check|judging|explain)/")
    set(unit judging)
  else()
    set(unit others)
  endif()
  set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${unit})
endforeach()

add_executable(judge_tests EXCLUDE_FROM_ALL ${sources})
judge_common_settings(judge_tests)
set_target_properties(judge_tests PROPERTIES UNITY_BUILD_MODE GROUP)
target_compile_options(judge_tests PRIVATE -O0) # Optimising them takes far longer than running them.
if(JUDGE_PRECOMPILE)
  target_precompile_headers(judge_tests PRIVATE ${common_headers} <gmock/gmock.h>)
endif()
target_compile_definitions(judge_tests PRIVATE JUDGE_PROGRAM="$<TARGET_FILE:judge>"
                           JUDGE_SOURCE_DIR="${PROJECT_SOURCE_DIR}" JUDGE_BINARY_DIR="${PROJECT_BINARY_DIR}")
target_link_libraries(judge_tests PRIVATE judge_cli judge::reference GTest::gmock_main ${rapidcheck} ${json}
                      pugixml::pugixml PkgConfig::archive)
add_dependencies(judge_tests judge manuals)

include(GoogleTest)
gtest_discover_tests(judge_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES
                     PROPERTIES TIMEOUT 1200 ENVIRONMENT RC_PARAMS=seed=1)
