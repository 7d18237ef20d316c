# Builds libail with Go, for the platform and with the C compiler of the current project.

# Sets result to Go's name for the architecture that the C compiler builds for.
function(goail_architecture result)
  set(machine "${CMAKE_C_COMPILER_TARGET}")
  if(APPLE AND CMAKE_OSX_ARCHITECTURES)
    set(machine "${CMAKE_OSX_ARCHITECTURES}")
  elseif(NOT machine) # toolchain files often leave CMAKE_SYSTEM_PROCESSOR out
    execute_process(COMMAND "${CMAKE_C_COMPILER}" -dumpmachine OUTPUT_VARIABLE machine OUTPUT_STRIP_TRAILING_WHITESPACE)
  endif()

  if(machine MATCHES "^(x86_64|amd64|i.86)[^;]*$")
    set(names 386 amd64)
  elseif(machine MATCHES "^(aarch64|arm)[^;]*$")
    set(names arm arm64)
  else()
    message(FATAL_ERROR "goail: cannot build for \"${machine}\": it takes one x86 or Arm architecture.")
  endif()
  math(EXPR wide "${CMAKE_SIZEOF_VOID_P} / 8")
  list(GET names ${wide} name)
  set(${result} ${name} PARENT_SCOPE)
endfunction()

# Sets result to the NAME=VALUE pairs under which Go builds for the project's platform.
function(goail_environment result)
  if(MSVC)
    message(FATAL_ERROR "goail: Go needs GCC or Clang to build a C library. On Windows, use MinGW-w64.")
  endif()
  set(compiler "\"${CMAKE_C_COMPILER}\" ${CMAKE_C_COMPILER_ARG1}")
  if(CMAKE_C_COMPILER_TARGET AND CMAKE_C_COMPILER_ID MATCHES "Clang")
    string(APPEND compiler " --target=${CMAKE_C_COMPILER_TARGET}")
  endif()
  if(CMAKE_SYSROOT)
    string(APPEND compiler " \"--sysroot=${CMAKE_SYSROOT}\"")
  endif()
  string(TOLOWER "${CMAKE_SYSTEM_NAME}" system)
  goail_architecture(architecture)
  set(${result} CGO_ENABLED=1 "CC=${compiler}" GOOS=${system} GOARCH=${architecture} GOWORK=off PARENT_SCOPE)
endfunction()

# Sets result to the files whose change calls for a new build. So does a change of the other arguments.
function(goail_sources result root)
  set(patterns "")
  foreach(folder adpcm ail backend cmd/libail include internal mixer)
    list(APPEND patterns "${root}/${folder}/*.go" "${root}/${folder}/*.[chs]")
  endforeach()
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${patterns})
  list(FILTER sources EXCLUDE REGEX "_test\\.go$")

  # No other time stamp shows that a source was removed or a setting changed.
  set(listing "${CMAKE_BINARY_DIR}/goail/sources.txt")
  file(CONFIGURE OUTPUT "${listing}" CONTENT "@sources@;@ARGN@" @ONLY)
  set(${result} ${sources} "${listing}" "${root}/go.mod" "${root}/go.sum" PARENT_SCOPE)
endfunction()

# Declares the imported target goail::library. Each build of it is also copied to the folders in copies.
function(goail_add_library link backend copies)
  find_program(GOAIL_GO go PATHS /usr/local/go/bin DOC "The Go command that builds goail")
  execute_process(COMMAND "${GOAIL_GO}" version RESULT_VARIABLE failed OUTPUT_QUIET ERROR_QUIET)
  if(failed)
    message(FATAL_ERROR "goail: Go was not found. Install Go 1.26 or later, or name it with -DGOAIL_GO=/path/to/go.")
  endif()
  cmake_path(GET CMAKE_CURRENT_FUNCTION_LIST_DIR PARENT_PATH root)
  set(folder "${CMAKE_BINARY_DIR}/goail")

  set(flags -buildmode=c-shared)
  if(link STREQUAL "static")
    set(flags -buildmode=c-archive)
    set(file "${folder}/libail.a")
  elseif(WIN32)
    set(file "${folder}/ail.dll")
  elseif(APPLE)
    set(file "${folder}/libail.dylib")
    list(APPEND flags -ldflags=-extldflags=-Wl,-install_name,@rpath/libail.dylib)
  else()
    set(file "${folder}/libail.so")
    list(APPEND flags -ldflags=-extldflags=-Wl,-soname,libail.so)
  endif()
  if(backend STREQUAL "sdl")
    list(APPEND flags -tags=ail_sdl_linked)
  elseif(backend STREQUAL "null")
    list(APPEND flags -tags=ail_null)
  endif()

  string(TOUPPER ${link} type)
  add_library(goail::library ${type} IMPORTED GLOBAL)
  set_target_properties(goail::library PROPERTIES IMPORTED_LOCATION "${file}")
  set(afterwards "")
  if(link STREQUAL "static")
    goail_start_early(afterwards "${file}")
  elseif(WIN32)
    set_target_properties(goail::library PROPERTIES IMPORTED_IMPLIB "${file}") # MinGW links to the DLL itself
  else() # the game must run from its build folder even where the project turns CMake's run path off
    set(off "$<BOOL:${CMAKE_SKIP_RPATH}>")
    foreach(property SKIP_BUILD_RPATH BUILD_WITH_INSTALL_RPATH)
      string(APPEND off ",$<BOOL:$<TARGET_PROPERTY:${property}>>")
    endforeach()
    target_link_options(goail::library INTERFACE "$<$<OR:${off}>:LINKER:-rpath,${folder}>")
  endif()
  foreach(copy IN LISTS copies)
    list(APPEND afterwards COMMAND "${CMAKE_COMMAND}" -E make_directory "${copy}"
                           COMMAND "${CMAKE_COMMAND}" -E copy_if_different "${file}" "${copy}")
  endforeach()

  goail_environment(environment)
  goail_sources(sources "${root}" ${environment} ${flags} ${copies})
  add_custom_command(OUTPUT "${file}" DEPENDS ${sources}
    COMMAND "${CMAKE_COMMAND}" -E rm -f "${file}" # or Go may find it up to date, and it is edited twice
    COMMAND "${CMAKE_COMMAND}" -E env ${environment}
            "${GOAIL_GO}" build -mod=readonly -buildvcs=false -trimpath ${flags} -o "${file}" ./cmd/libail
    ${afterwards}
    WORKING_DIRECTORY "${root}" COMMENT "Building libail with Go" VERBATIM)
  add_custom_target(goail_build DEPENDS "${file}")
  add_dependencies(goail::library goail_build)
endfunction()

# Makes the archive's constructor, which starts Go's runtime, run before the glue's and the engine's.
# In link order it would come last, and a call from one of theirs would wait for it for ever.
# Sets result to the commands that this takes once the archive is built.
function(goail_start_early result archive)
  if(APPLE) # constructors have no priority there, and options come first in the link
    target_link_options(goail::library INTERFACE "LINKER:-force_load,${archive}")
    target_link_libraries(goail::library INTERFACE "-framework CoreFoundation")
  else()
    target_link_libraries(goail::library INTERFACE -pthread m ${CMAKE_DL_LIBS})
    set(${result} COMMAND "${CMAKE_OBJCOPY}" "${archive}" # priority 101, as ELF and PE spell it
      --rename-section .init_array=.init_array.00101 --rename-section .ctors=.ctors.65434 PARENT_SCOPE)
  endif()
endfunction()
