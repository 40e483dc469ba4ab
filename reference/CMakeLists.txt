add_library(judge_reference INTERFACE)
add_library(judge::reference ALIAS judge_reference)
target_compile_features(judge_reference INTERFACE cxx_std_17)
target_include_directories(judge_reference INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>
                           $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}/judge>)
set_target_properties(judge_reference PROPERTIES EXPORT_NAME reference)
