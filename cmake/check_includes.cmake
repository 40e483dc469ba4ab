# Fails if one of `files` includes a project header from outside `allowed` (folder names joined by "|").
foreach(file IN LISTS files)
  file(STRINGS ${file} includes REGEX "^#include \"")
  list(FILTER includes EXCLUDE REGEX "^#include \"(${allowed})/")
  if(includes)
    message(FATAL_ERROR "${file}: ${includes} reaches outside this folder's USES in judge/CMakeLists.txt")
  endif()
endforeach()
