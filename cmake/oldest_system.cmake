# Warns if the game declares that it runs on an older system than Go does.

function(goail_check_macos_version version where)
  if(version AND version VERSION_LESS 12)
    message(WARNING "goail: the game will need macOS 12, as Go does, although ${where} says ${version}.")
  endif()
endfunction()

function(goail_check_oldest_system)
  if(APPLE)
    goail_check_macos_version("${CMAKE_OSX_DEPLOYMENT_TARGET}" CMAKE_OSX_DEPLOYMENT_TARGET)
    # A packaging script may add the Info.plist, so it need not belong to any target.
    file(GLOB_RECURSE plists "${CMAKE_SOURCE_DIR}/*Info.plist" "${CMAKE_SOURCE_DIR}/*Info.plist.in")
    foreach(plist IN LISTS plists)
      file(READ "${plist}" text)
      cmake_path(IS_PREFIX CMAKE_BINARY_DIR "${plist}" is_built)
      if(NOT is_built AND text MATCHES "<key>LSMinimumSystemVersion</key>[^<]*<string>([^<]*)")
        string(CONFIGURE "${CMAKE_MATCH_1}" version)
        goail_check_macos_version("${version}" "LSMinimumSystemVersion in ${plist}")
      endif()
    endforeach()
  elseif(WIN32)
    # A Windows program declares no oldest system, but a toolchain keeps the old C runtime in order to run on 7 and 8.
    include(CheckSymbolExists)
    set(CMAKE_REQUIRED_QUIET ON)
    check_symbol_exists(_UCRT stdio.h GOAIL_HAS_UCRT)
    if(NOT GOAIL_HAS_UCRT)
      message(WARNING "goail: the game will need Windows 10, as Go does, although this toolchain, like that of the "
                      "preset windows_mingw64, builds for Windows 7 and 8. Leave goail out of a package for those.")
    endif()
  endif()
endfunction()
