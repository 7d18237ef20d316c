# Puts goail in place of the engine's audio backend, with no change to the engine's files:
#
#   cmake -B build -DSOUND_BACKEND=null -DCMAKE_PROJECT_INCLUDE=/path/to/goail/cmake/goail.cmake
#
# docs/linking.md has the options.

include_guard(GLOBAL) # every project() includes this file
if(CMAKE_VERSION VERSION_LESS 3.23)
  message(FATAL_ERROR "goail needs CMake 3.23 or later.")
endif()
if(ANDROID OR CMAKE_SYSTEM_NAME STREQUAL "Android")
  message(FATAL_ERROR "goail does not support Android, so leave out CMAKE_PROJECT_INCLUDE to use the engine's own sound.")
endif()
cmake_policy(PUSH)
cmake_policy(VERSION 3.23)

enable_language(C) # cgo needs a C compiler, even where the project has only C++
include("${CMAKE_CURRENT_LIST_DIR}/library.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/oldest_system.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/programs.cmake")

# Declares a cache variable whose value is one of the remaining arguments, by default the first.
function(goail_choice name help)
  set(${name} ${ARGV2} CACHE STRING "${help}")
  set_property(CACHE ${name} PROPERTY STRINGS ${ARGN})
  string(TOLOWER "${${name}}" value)
  if(NOT value IN_LIST ARGN)
    list(JOIN ARGN ", " choices)
    message(FATAL_ERROR "goail: ${name} is \"${${name}}\", but must be one of: ${choices}.")
  endif()
  set(${name} ${value} PARENT_SCOPE)
endfunction()

# Makes the glue the only source of the target ail.
function(goail_replace_sources)
  set(glue "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/glue.c")

  # The target's flags may suit only the language of its own sources. The glue is valid in both.
  get_target_property(sources ail SOURCES)
  set(language C)
  if(sources MATCHES "\\.(C|CPP|cc|cpp|cxx)($|[;>])")
    set(language CXX)
  endif()
  set_source_files_properties("${glue}" TARGET_DIRECTORY ail PROPERTIES
    LANGUAGE ${language} COMPILE_OPTIONS -w SKIP_PRECOMPILE_HEADERS ON SKIP_UNITY_BUILD_INCLUSION ON)
  if(GOAIL_LINK STREQUAL "static")
    set_source_files_properties("${glue}" TARGET_DIRECTORY ail PROPERTIES COMPILE_DEFINITIONS AIL_STATIC)
  endif()
  set_target_properties(ail PROPERTIES SOURCES "${glue}" INTERFACE_SOURCES "")
endfunction()

# Makes every program that links the target ail link the glue and the library too.
function(goail_link)
  # Nothing calls the glue, so the linker must be told to take it from the archive.
  set(prefix "")
  if(APPLE OR (WIN32 AND CMAKE_SIZEOF_VOID_P EQUAL 4))
    set(prefix _)
  endif()
  set(items "-Wl,-u,${prefix}goail_connect" goail::library)
  set(engine_symbols TimerSystemHR Timer_SimAudioClock Log_Info DiscImage_GetBannerInfo GetResPath GetCfgPath)
  if(APPLE) # Apple's linker refuses an undefined weak symbol unless it is named with -U
    list(TRANSFORM engine_symbols PREPEND -Wl,-U,_ OUTPUT_VARIABLE optional)
    list(APPEND items ${optional})
  endif()

  # goail goes first, so that the linker prefers it to a backend that the engine keeps in a separate library.
  # target_link_libraries could only append, and would have to match the signature that the engine used.
  foreach(property LINK_LIBRARIES INTERFACE_LINK_LIBRARIES)
    get_property(theirs TARGET ail PROPERTY ${property})
    set_property(TARGET ail PROPERTY ${property} ${items} ${theirs})
  endforeach()

  # A weak reference does not make the linker take an object out of an archive. Forcing the symbols into every
  # executable would break those that define stubs for some of them, so it is done only for the one that the user names.
  if(GOAIL_GAME)
    if(NOT TARGET "${GOAIL_GAME}")
      message(FATAL_ERROR "goail: GOAIL_GAME is \"${GOAIL_GAME}\", but this project has no such target.")
    endif()
    foreach(symbol IN LISTS engine_symbols)
      target_link_options(${GOAIL_GAME} PRIVATE "LINKER:-u,${prefix}${symbol}")
    endforeach()
  endif()
endfunction()

# Compiles the list of SDL's functions into each program that links both ail and the engine's SDL3.
# Tools that link ail without SDL3 are left as they are, and play only on a sound server.
function(goail_hand_over_sdl programs)
  set(sdl SDL3::SDL3)
  if(LBA2_SDL3_TARGET)
    set(sdl "${LBA2_SDL3_TARGET}")
  endif()
  set(users "")
  if(TARGET ${sdl})
    goail_programs_that_link(users "${programs}" ail)
    goail_programs_that_link(users "${users}" ${sdl})
    list(APPEND users ${GOAIL_GAME})
  endif()
  if(NOT users)
    message(WARNING "goail: no program links both ail and ${sdl}, so goail cannot play through SDL. "
                    "Name the game with -DGOAIL_GAME, or choose another GOAIL_BACKEND.")
    return()
  endif()

  add_library(goail_sdl OBJECT "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../backend/sdl/glue/functions.c")
  # The flags that the project gives all its targets may suit only C++.
  set_target_properties(goail_sdl PROPERTIES COMPILE_OPTIONS -w C_STANDARD 99 POSITION_INDEPENDENT_CODE ON)
  target_link_libraries(goail_sdl PUBLIC ${sdl})
  set_property(TARGET ${users} APPEND PROPERTY LINK_LIBRARIES goail_sdl)
endfunction()

function(goail_take_over)
  goail_choice(GOAIL_LINK "How goail is linked" static shared)
  goail_choice(GOAIL_BACKEND "What goail plays through" default pulse sdl oto null)
  set(GOAIL_GAME "" CACHE STRING "An executable that must link the engine's clock, log, disc image, folders and SDL3")

  if(NOT TARGET ail)
    message(FATAL_ERROR "goail: this project has no target named ail, so there is no audio backend to replace.")
  endif()
  get_target_property(type ail TYPE)
  if(NOT type STREQUAL "STATIC_LIBRARY")
    message(FATAL_ERROR "goail: the target ail must be a static library. Configure with -DBUILD_SHARED_LIBS=OFF.")
  endif()

  goail_programs(programs "${CMAKE_SOURCE_DIR}")
  set(copies "")
  if(WIN32 AND GOAIL_LINK STREQUAL "shared") # there is no run path
    list(TRANSFORM programs REPLACE ".+" "$<TARGET_FILE_DIR:\\0>" OUTPUT_VARIABLE copies)
  endif()
  goail_add_library(${GOAIL_LINK} ${GOAIL_BACKEND} "${copies}")
  goail_replace_sources()
  goail_link()
  goail_check_oldest_system()
  if(GOAIL_BACKEND MATCHES "^(default|sdl)$")
    goail_hand_over_sdl("${programs}")
  elseif(GOAIL_BACKEND STREQUAL "oto")
    message(WARNING "goail: GOAIL_BACKEND=oto links code under Apache-2.0, which the engine's licence, GPL-2.0-only, "
                    "cannot take. You may play this build yourself, but you may not distribute it. "
                    "The default backend has no such limit.")
  endif()
  message(STATUS "goail: replaced the sources of ail (${GOAIL_LINK}, ${GOAIL_BACKEND} backend)")
endfunction()

cmake_language(DEFER DIRECTORY "${CMAKE_SOURCE_DIR}" CALL goail_take_over)
cmake_policy(POP)
