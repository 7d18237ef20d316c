# Builds libail with Go, for the platform and with the C compiler of the current project.

# Sets result to Go's name for the platform that the C compiler builds for, such as linux/amd64.
function(goail_platform result)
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
    message(FATAL_ERROR "goail: cannot build for \"${machine}\": choose a single x86 or Arm architecture.")
  endif()
  math(EXPR is_64_bit "${CMAKE_SIZEOF_VOID_P} / 8")
  list(GET names ${is_64_bit} architecture)
  string(TOLOWER "${CMAKE_SYSTEM_NAME}" system)
  set(${result} ${system}/${architecture} PARENT_SCOPE)
endfunction()

# Sets result to the compiler flags that select the project's SDK and its oldest macOS. CMake's compiler on macOS is
# the one inside Xcode, which finds no system header unless it is told the SDK.
function(goail_macos_flags result)
  set(flags "")
  if(IS_ABSOLUTE "${CMAKE_OSX_SYSROOT}")
    string(APPEND flags " -isysroot \"${CMAKE_OSX_SYSROOT}\"")
  elseif(_CMAKE_OSX_SYSROOT_PATH) # the Xcode generator keeps the SDK's name, and CMake has looked up its path
    string(APPEND flags " -isysroot \"${_CMAKE_OSX_SYSROOT_PATH}\"")
  endif()
  if(CMAKE_OSX_DEPLOYMENT_TARGET)
    string(APPEND flags " -mmacosx-version-min=${CMAKE_OSX_DEPLOYMENT_TARGET}")
  endif()
  set(${result} "${flags}" PARENT_SCOPE)
endfunction()

# Sets result to the environment, as NAME=VALUE pairs, in which Go builds for the project's platform.
function(goail_environment result platform)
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
  if(APPLE)
    goail_macos_flags(flags)
    string(APPEND compiler "${flags}")
  endif()
  string(REPLACE "/" ";GOARCH=" target "GOOS=${platform}")
  set(${result} CGO_ENABLED=1 "CC=${compiler}" ${target} GOWORK=off PARENT_SCOPE)
endfunction()

# Sets result to the files that the library's build depends on. The remaining arguments are the build's settings.
function(goail_sources result root)
  set(patterns "${root}/cmd/libail/notices/*")
  foreach(folder adpcm ail backend cmd/libail include internal mixer)
    list(APPEND patterns "${root}/${folder}/*.go" "${root}/${folder}/*.[chs]")
  endforeach()
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${patterns})
  list(FILTER sources EXCLUDE REGEX "_test\\.go$")

  # Removing a source or changing a setting touches no source file, but it does change this listing.
  set(listing "${CMAKE_BINARY_DIR}/goail/sources.txt")
  file(CONFIGURE OUTPUT "${listing}" CONTENT "@sources@;@ARGN@" @ONLY)
  set(${result} ${sources} "${listing}" "${root}/go.mod" "${root}/go.sum" PARENT_SCOPE)
endfunction()

# Sets result to true if goail's folder is a Git clone that can be read, and otherwise to false. Go records the clone's
# commit as goail's version, but fails if Git refuses the clone, and records the wrong one inside another project's clone.
function(goail_can_stamp_version result root)
  execute_process(COMMAND git rev-parse HEAD WORKING_DIRECTORY "${root}" RESULT_VARIABLE failed OUTPUT_QUIET ERROR_QUIET)
  if(IS_DIRECTORY "${root}/.git" AND NOT failed) # in a submodule or a linked work tree, .git is a file, which Go passes over
    set(${result} true PARENT_SCOPE)
  else()
    set(${result} false PARENT_SCOPE)
  endif()
endfunction()

# Declares the imported target goail::library. Building it also copies it to the folders in copies.
function(goail_add_library link backend copies)
  find_program(GOAIL_GO go PATHS /usr/local/go/bin DOC "The Go command that builds goail")
  execute_process(COMMAND "${GOAIL_GO}" version RESULT_VARIABLE failed OUTPUT_QUIET ERROR_QUIET)
  if(failed)
    message(FATAL_ERROR "goail: Go was not found. Install Go 1.26 or later, or name it with -DGOAIL_GO=/path/to/go.")
  endif()
  cmake_path(GET CMAKE_CURRENT_FUNCTION_LIST_DIR PARENT_PATH root)
  set(folder "${CMAKE_BINARY_DIR}/goail")

  set(flags -buildmode=c-shared)
  set(ldflags "$<$<CONFIG:Release,MinSizeRel>:-w>") # leaves out Go's debugging data
  if(link STREQUAL "static")
    set(flags -buildmode=c-archive)
    set(file "${folder}/libail.a")
  elseif(WIN32)
    set(file "${folder}/ail.dll")
  elseif(APPLE)
    set(file "${folder}/libail.dylib")
    string(APPEND ldflags " -extldflags=-Wl,-install_name,@rpath/libail.dylib")
  else()
    set(file "${folder}/libail.so")
    string(APPEND ldflags " -extldflags=-Wl,-soname,libail.so")
  endif()
  set(tags netgo,osusergo) # these keep the C library's name and user lookups, which need more libraries, out of the link
  if(backend MATCHES "^(default|sdl)$") # the engine's SDL then takes the place of oto and purego
    string(APPEND tags ,ail_sdl_linked)
  endif()
  if(NOT backend STREQUAL "default")
    string(APPEND tags ,ail_${backend})
  endif()
  goail_can_stamp_version(stamp "${root}")
  list(APPEND flags -tags=${tags} -buildvcs=${stamp} "-ldflags=${ldflags}")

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

  goail_platform(platform)
  goail_environment(environment ${platform})
  goail_sources(sources "${root}" ${environment} ${flags} ${copies})
  add_custom_command(OUTPUT "${file}" DEPENDS ${sources}
    # Go would keep a file that looks up to date, and the commands below would then edit it a second time.
    COMMAND "${CMAKE_COMMAND}" -E rm -f "${file}"
    COMMAND "${CMAKE_COMMAND}" -E env ${environment}
            "${GOAIL_GO}" build -mod=readonly -trimpath ${flags} -o "${file}" ./cmd/libail
    ${afterwards}
    WORKING_DIRECTORY "${root}" COMMENT "Building libail with Go" VERBATIM)
  add_custom_target(goail_build DEPENDS "${file}")
  add_dependencies(goail::library goail_build)
  goail_write_notices("${root}/cmd/libail/notices" ${backend})
endfunction()

# Writes a copy of the licence notices that the library carries, for a package that also ships them as a file.
function(goail_write_notices folder backend)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${folder}/common.txt" "${folder}/apache.txt")
  file(READ "${folder}/common.txt" common)
  set(apache "")
  if(backend STREQUAL "oto")
    file(READ "${folder}/apache.txt" apache)
  endif()
  file(WRITE "${CMAKE_BINARY_DIR}/goail/NOTICES.txt" "${common}${apache}")
endfunction()

# Makes the archive's constructor, which starts Go's runtime, run before the glue's and the engine's.
# In link order it would run last, and a call to goail from an earlier constructor would wait for it for ever.
# Sets result to the commands that this takes once the archive is built.
function(goail_start_early result archive)
  if(APPLE) # constructors run in link order there, and an archive named in an option is linked first
    target_link_options(goail::library INTERFACE "LINKER:-force_load,${archive}")
    target_link_libraries(goail::library INTERFACE "-framework CoreFoundation")
  else()
    target_link_libraries(goail::library INTERFACE -pthread m ${CMAKE_DL_LIBS})
    # These are the section names for priority 102 in ELF and in PE. cmd/libail uses 101, to run before Go starts.
    set(${result} COMMAND "${CMAKE_OBJCOPY}" "${archive}"
      --rename-section .init_array=.init_array.00102 --rename-section .ctors=.ctors.65433 PARENT_SCOPE)
  endif()
endfunction()
