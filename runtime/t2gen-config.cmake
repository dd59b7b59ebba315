# t2gen for CMake:
#
#     find_package(t2gen REQUIRED)
#     t2gen_add(<target> <spec>... [SAVE] [NO_LINE] [OPTIONS <option>...])
#
# generates each spec's C, and adds it and the include paths to the target.
#
#     t2gen_add_test(<name> <spec> <script>... [WORKING_DIRECTORY <folder>] [OPTIONS <option>...])
#
# adds a test for CTest that plays the scripts. T2GEN_EXECUTABLE names the program.

if(CMAKE_VERSION VERSION_LESS 3.20)
  set(t2gen_FOUND FALSE)
  set(t2gen_NOT_FOUND_MESSAGE "t2gen needs CMake 3.20 or later, for DEPFILE.")
  return()
endif()
cmake_policy(VERSION 3.20...3.25)

# The program must run on the host. When cross-compiling, the one that was installed with this file
# may be the target's, so it is tried, and then those on the PATH.
function(_t2gen_find_program)
  get_filename_component(beside "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../../../bin/t2gen" ABSOLUTE)
  execute_process(COMMAND "${beside}" --version RESULT_VARIABLE status OUTPUT_QUIET ERROR_QUIET)
  if(status EQUAL 0)
    get_filename_component(hint "${beside}" DIRECTORY)
  else()
    set(hint "")
  endif()
  find_program(T2GEN_EXECUTABLE t2gen HINTS ${hint} ENV PATH
               NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH DOC "The t2gen that runs on the host")
endfunction()

# A bare name is left for _t2gen_program: find_program would take it for a file in this folder.
if(NOT T2GEN_EXECUTABLE OR T2GEN_EXECUTABLE MATCHES "[/\\]")
  _t2gen_find_program()
endif()
if(NOT T2GEN_EXECUTABLE)
  set(t2gen_FOUND FALSE)
  set(t2gen_NOT_FOUND_MESSAGE
      "No t2gen that runs on this computer was found. Put one on the PATH, or set T2GEN_EXECUTABLE.")
  return()
endif()

# A build can depend only on a path or a target, so a bare name is looked up on the PATH.
function(_t2gen_program result)
  set(program "${T2GEN_EXECUTABLE}")
  if(NOT program MATCHES "[/\\<]" AND NOT TARGET "${program}")
    find_program(_t2gen_on_path "${program}" HINTS ENV PATH PATHS "${CMAKE_SOURCE_DIR}" "${CMAKE_BINARY_DIR}"
                 NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH)
    if(_t2gen_on_path)
      set(program "${_t2gen_on_path}")
    else()
      message(SEND_ERROR "T2GEN_EXECUTABLE is '${program}', which is not on the PATH.")
    endif()
    unset(_t2gen_on_path CACHE)
  endif()
  set(${result} "${program}" PARENT_SCOPE)
endfunction()

# Gives those of the files that no earlier spec of the target has claimed.
function(_t2gen_claim result target)
  get_property(claimed TARGET ${target} PROPERTY _T2GEN_FILES)
  set(files ${ARGN})
  list(REMOVE_ITEM files "" ${claimed})
  set_property(TARGET ${target} APPEND PROPERTY _T2GEN_FILES ${files})
  set(${result} "${files}" PARENT_SCOPE)
endfunction()

# ninja runs a command again when one of its byproducts is missing, but the Makefiles do not.
function(_t2gen_watch_outputs target step folder)
  set(watch "t2gen-outputs-${target}")
  if(NOT TARGET ${watch})
    add_custom_target(${watch} VERBATIM
      COMMAND "${CMAKE_COMMAND}" "-DFOLDER=${folder}"
              "-DFILES=$<TARGET_PROPERTY:${target},_T2GEN_FILES>"
              -P "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/t2gen-outputs.cmake")
  endif()
  add_dependencies(${step} ${watch})
endfunction()

function(_t2gen_add_spec target program spec)
  get_filename_component(spec "${spec}" ABSOLUTE)
  get_filename_component(spec_folder "${spec}" DIRECTORY)
  get_filename_component(file "${spec}" NAME)
  get_filename_component(name "${spec}" NAME_WLE)
  get_target_property(folder ${target} BINARY_DIR)
  string(APPEND folder "/t2gen_${target}")
  set(stem "${folder}/${name}_fsm")

  set(outputs "${name}_fsm.c" "${name}_fsm.h" t2fsm.h)
  if("--save" IN_LIST ARGN)
    list(APPEND outputs t2save.h)
  endif()
  _t2gen_claim(outputs ${target} ${outputs})
  if(NOT "${name}_fsm.c" IN_LIST outputs)
    message(FATAL_ERROR "t2gen_add: ${target} already has a spec with the name '${name}'.")
  endif()
  list(TRANSFORM outputs PREPEND "${folder}/")

  # Different targets and specs can spell the same name here.
  string(MAKE_C_IDENTIFIER "${name}" step)
  set(step "t2gen_${target}_${step}")
  if(TARGET ${step})
    string(MD5 hash "${target}/${name}")
    string(SUBSTRING "${hash}" 0 8 hash)
    string(APPEND step "_${hash}")
  endif()

  # An output that would not change keeps its time, so the time of the last run is kept in a stamp.
  add_custom_command(
    OUTPUT "${stem}.stamp"
    BYPRODUCTS ${outputs}
    COMMAND "${program}" "${spec}" -o "${folder}" ${ARGN}
            --depfile "${stem}.d" --depfile-target "${stem}.stamp" --depfile-format ninja
    COMMAND "${CMAKE_COMMAND}" -E touch "${stem}.stamp"
    DEPENDS "${spec}" "${program}"
    DEPFILE "${stem}.d"
    COMMENT "Generating C from ${file}"
    VERBATIM)
  # A target of its own lets t2gen_add be called from another folder than the target's.
  add_custom_target(${step} DEPENDS "${stem}.stamp" SOURCES "${spec}")
  add_dependencies(${target} ${step})
  if(CMAKE_GENERATOR MATCHES "Make")
    _t2gen_watch_outputs(${target} ${step} "${folder}")
  endif()

  target_sources(${target} PRIVATE "${stem}.c" "${stem}.h")
  set_property(SOURCE "${stem}.c" "${stem}.h" TARGET_DIRECTORY ${target} PROPERTY GENERATED TRUE)
  # A language that only a subproject has enabled is of no use to this target.
  get_target_property(home ${target} SOURCE_DIR)
  get_directory_property(has_c DIRECTORY "${home}" DEFINITION CMAKE_C_COMPILER_LOADED)
  if(NOT has_c)
    set_property(SOURCE "${stem}.c" TARGET_DIRECTORY ${target} PROPERTY LANGUAGE CXX)
  endif()
  target_include_directories(${target} PUBLIC
                             "$<BUILD_INTERFACE:${folder}>" "$<BUILD_INTERFACE:${spec_folder}>")
endfunction()

function(t2gen_add target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "SAVE;NO_LINE" "" "OPTIONS")
  if(NOT TARGET ${target} OR NOT arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "t2gen_add takes a target that exists, and then one or more specs.")
  endif()
  if(arg_SAVE)
    list(APPEND arg_OPTIONS --save)
  endif()
  if(arg_NO_LINE)
    list(APPEND arg_OPTIONS --no-line)
  endif()
  _t2gen_program(program)
  foreach(spec IN LISTS arg_UNPARSED_ARGUMENTS)
    _t2gen_add_spec(${target} "${program}" "${spec}" ${arg_OPTIONS})
  endforeach()
endfunction()

function(t2gen_add_test name spec)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "WORKING_DIRECTORY" "OPTIONS")
  if(NOT DEFINED arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "t2gen_add_test takes a name, a spec, and then one or more scripts.")
  endif()
  set(files "")
  foreach(file IN LISTS spec arg_UNPARSED_ARGUMENTS)
    get_filename_component(file "${file}" ABSOLUTE)
    list(APPEND files "${file}")
  endforeach()
  set(folder "${CMAKE_CURRENT_BINARY_DIR}")
  if(DEFINED arg_WORKING_DIRECTORY)
    get_filename_component(folder "${arg_WORKING_DIRECTORY}" ABSOLUTE)
  endif()
  _t2gen_program(program)
  add_test(NAME "${name}" COMMAND "${program}" test ${arg_OPTIONS} ${files}
           WORKING_DIRECTORY "${folder}")
endfunction()
