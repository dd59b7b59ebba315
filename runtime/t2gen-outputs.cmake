# Run before a build by t2gen-config.cmake. If one of FILES is missing, it deletes the stamps in
# FOLDER, so that t2gen runs again.
foreach(file IN LISTS FILES)
  if(NOT EXISTS "${FOLDER}/${file}")
    list(FILTER FILES INCLUDE REGEX "\\.c$")
    list(TRANSFORM FILES REPLACE "\\.c$" ".stamp")
    list(TRANSFORM FILES PREPEND "${FOLDER}/")
    file(REMOVE ${FILES})
    break()
  endif()
endforeach()
