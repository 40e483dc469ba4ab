# The launcher is static so that it starts quickly, and never sanitized so that it stays small.
file(GLOB launcher_sources CONFIGURE_DEPENDS sandbox/launcher/*.cpp)
add_executable(judge_launcher ${launcher_sources} sandbox/protocol.cpp)
target_include_directories(judge_launcher PRIVATE .)
target_compile_options(judge_launcher PRIVATE -O2 -ffunction-sections)
target_link_options(judge_launcher PRIVATE -static -s -Wl,--gc-sections)
set_target_properties(judge_launcher PROPERTIES UNITY_BUILD ${JUDGE_UNITY} UNITY_BUILD_BATCH_SIZE 32
                      RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

if(JUDGE_PRECOMPILE)
  judge_precompile_headers()
endif()

set(json nlohmann_json::nlohmann_json)
judge_folder(base ROW 0 HOT LIBRARIES PkgConfig::yaml PkgConfig::archive PkgConfig::crypto
             PkgConfig::icu PkgConfig::uchardet PkgConfig::utf8proc ZLIB::ZLIB ${cctz} ${csv})
target_compile_definitions(judge_base PRIVATE OPENSSL_API_COMPAT=10101) # See base/store/hash.cpp.
judge_folder(points ROW 1 USES base)
judge_folder(http ROW 1 USES base LIBRARIES ${CMAKE_DL_LIBS})
target_include_directories(judge_http PUBLIC ${http_INCLUDE_DIRS})
judge_folder(sandbox ROW 1 USES base LIBRARIES PkgConfig::seccomp)
judge_folder(source ROW 2 USES base sandbox LIBRARIES ${json})
judge_folder(grammar ROW 2 HOT USES base)
judge_folder(compile ROW 3 USES base sandbox source)
judge_folder(similarity ROW 3 HOT USES base source)
judge_folder(unit ROW 4 USES base sandbox source compile)
judge_folder(check ROW 5 HOT USES base sandbox source compile)
judge_folder(problem ROW 5 USES base source compile unit grammar LIBRARIES pugixml::pugixml)
judge_folder(judging ROW 6 USES base sandbox source compile unit grammar check problem
             LIBRARIES ${json} pugixml::pugixml)
judge_folder(explain ROW 7 USES base source compile grammar problem judging LIBRARIES ${json})
judge_folder(assignment ROW 7 USES base points problem judging)
judge_folder(report ROW 8 USES base sandbox source problem judging
             LIBRARIES ${json} pugixml::pugixml ${cmark_extensions} PkgConfig::cmark PkgConfig::gumbo)
judge_folder(lms ROW 8 USES base LIBRARIES ${json})
judge_folder(intake ROW 9 USES base source compile problem assignment lms)
judge_folder(testgen ROW 9 USES base source compile grammar problem judging explain report LIBRARIES ${json})
judge_folder(gradebook ROW 10 USES base points source similarity compile problem judging explain assignment report lms intake
             LIBRARIES ${json})
judge_folder(verify ROW 10 USES base source compile grammar problem judging report testgen LIBRARIES ${json})
judge_folder(exchange ROW 11 USES base source compile unit grammar problem judging assignment report LIBRARIES ${json})
judge_folder(cluster ROW 11 USES base judging gradebook LIBRARIES ${json})
judge_folder(course ROW 12 USES base points sandbox source check problem judging assignment report lms intake gradebook exchange
             LIBRARIES ${json} PkgConfig::sqlite PkgConfig::crypto)
judge_folder(queue ROW 13 USES base http sandbox source judging explain intake gradebook course LIBRARIES ${json})
judge_folder(lti ROW 13 USES base http judging gradebook course LIBRARIES ${json})
judge_folder(web ROW 14 USES base http points source problem judging report lms intake gradebook course queue lti
             LIBRARIES ${json} PkgConfig::crypto)
judge_folder(cli ROW 15 USES base http problem judging explain report testgen gradebook verify exchange assignment cluster course queue web
             LIBRARIES spdlog::spdlog ${json})

set(embedded geometry.h=${CMAKE_CURRENT_SOURCE_DIR}/grammar/geometry.h launcher=${CMAKE_CURRENT_BINARY_DIR}/judge_launcher
             languages.yaml=${CMAKE_CURRENT_SOURCE_DIR}/source/languages.yaml)
foreach(pattern IN ITEMS compile/runners/* unit/runners/* report/pages/* web/pages/* exchange/starter/* exchange/exported/*
                         ../reference/*.h)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS ${pattern})
  cmake_path(SET folder NORMALIZE ${CMAKE_CURRENT_SOURCE_DIR}/${pattern}/../..)
  foreach(file IN LISTS files)
    cmake_path(NORMAL_PATH file)
    file(RELATIVE_PATH name ${folder} ${file})
    list(APPEND embedded ${name}=${file})
  endforeach()
endforeach()
file(GLOB katex_files RELATIVE ${katex} ${katex}/katex.min.* ${katex}/contrib/auto-render.js ${katex}/fonts/*.woff2)
foreach(name IN LISTS katex_files)
  list(APPEND embedded katex/${name}=${katex}/${name})
endforeach()
foreach(file IN ITEMS codemirror.js codemirror.css addon/runmode/runmode-standalone.js)
  cmake_path(GET file FILENAME name)
  list(APPEND embedded codemirror/${name}=${codemirror}/${file})
endforeach()
list(APPEND embedded codemirror/modes/simple.js=${codemirror}/addon/mode/simple.js) # Rust's mode needs it.
foreach(mode IN ITEMS clike python javascript go rust ruby haskell mllike pascal)
  list(APPEND embedded codemirror/modes/${mode}.js=${codemirror}/mode/${mode}/${mode}.js)
endforeach()
judge_embed(judge_base ${embedded})
add_dependencies(judge_base judge_launcher)

add_executable(judge cli/main.cpp)
judge_common_settings(judge)
judge_build_settings(judge FALSE)
target_link_libraries(judge PRIVATE judge_cli CLI11::CLI11 ${json})

if(GTest_FOUND AND rapidcheck)
  add_subdirectory(testing)
endif()
