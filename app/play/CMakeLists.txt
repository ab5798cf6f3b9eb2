# SDL2 gives the window; cairo draws the shapes and the text, and writes the PNGs.
carom_find(SDL2 SDL.h SDL2)
carom_find(CAIRO cairo.h cairo)
if(NOT TARGET carom_found::SDL2 OR NOT TARGET carom_found::CAIRO)
  carom_left_out("the playground" "SDL2 (libsdl2-dev) and cairo (libcairo2-dev)")
  return()
endif()

file(GLOB sources CONFIGURE_DEPENDS *.c demos/*.c)
list(FILTER sources EXCLUDE REGEX "/crates\\.c$")
add_library(carom_play STATIC ${sources})
target_include_directories(carom_play PUBLIC .)
target_link_libraries(carom_play PUBLIC carom_app carom_found::SDL2 carom_found::CAIRO)
# SDL.h would otherwise read every header of processor intrinsics, which is slow.
target_compile_definitions(carom_play PUBLIC APP_HAVE_PLAY
                           PRIVATE SDL_DISABLE_IMMINTRIN_H $<$<BOOL:${CAROM_SANITIZE}>:PLAY_SANITIZED>)

carom_find(CHIPMUNK chipmunk/chipmunk.h libchipmunk.a chipmunk)
if(TARGET carom_found::CHIPMUNK)
  target_sources(carom_play PRIVATE demos/crates.c)
  target_link_libraries(carom_play PRIVATE carom_found::CHIPMUNK)
  target_compile_definitions(carom_play PUBLIC PLAY_HAVE_CHIPMUNK)
else()
  carom_left_out("the crates demo" "Chipmunk (libchipmunk-dev)")
endif()
